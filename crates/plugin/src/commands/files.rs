//! The commands that work on a transcript or an index in a file.

use index::{CompactOptions, Compactor, Damage, Error, RestoreOptions};

use super::input::{Input, bad, name};
use super::report::Report;
use super::stream;
use super::syntax::FileCommand;
use crate::fault::Result;
use crate::host::Profile;
use crate::replay;

pub(super) fn run(command: FileCommand, input: Input) -> Result<Report> {
    match command {
        FileCommand::Compact { file, budget, focus } => {
            compact(input, &file, &CompactOptions { budget: Some(budget.into()), focus, session_key: None })
        }
        FileCommand::Parse { file } => parse(input, &file),
        FileCommand::Restore { file, project } => restore(input, &file, project.as_deref()),
        FileCommand::Replay { file, profile, svg } => replay(input, &file, profile, svg),
    }
}

fn compact(input: Input, file: &str, options: &CompactOptions) -> Result<Report> {
    let compacted = match stream::fold(input, file)? {
        Some(compactor) => compactor.finish(options),
        None => index::compact(input.transcript(file)?, options),
    };
    let compacted = compacted.map_err(|error| bad(file, error))?;
    Ok(Report { remarks: remarks(file, &compacted.warnings), ..Report::new(&*compacted.text, &compacted) })
}

fn parse(input: Input, file: &str) -> Result<Report> {
    let parsed = index::parse(&input.index_text(file)?).map_err(|error| bad(file, error))?;
    Ok(with_damage(Report::new(&*parsed.text, &parsed), file, &parsed.diagnostics))
}

fn restore(input: Input, file: &str, project_file: Option<&str>) -> Result<Report> {
    let index = input.index_text(file)?;
    let project = project_file.map(|file| input.index_text(file)).transpose()?;
    let project_file = project_file.unwrap_or(file);
    let restored = index::restore(&index, &RestoreOptions { project }).map_err(|error| match error {
        Error::NoProjectIndex => bad(project_file, error),
        Error::Project(cause) => bad(project_file, cause),
        _ => bad(file, error),
    })?;
    let report = with_damage(Report::new(&*restored.text, &restored), file, &restored.diagnostics);
    Ok(with_damage(report, project_file, &restored.project_diagnostics))
}

fn replay(input: Input, file: &str, profile: Profile, svg: bool) -> Result<Report> {
    let transcript = input.transcript(file)?;
    let mut compactor = Compactor::default();
    compactor.note(&transcript);
    let comparison = replay::run(transcript::live_branch(transcript.entries), profile)?;
    let text = if svg { replay::svg::render(&comparison) } else { replay::chart::render(&comparison) };
    Ok(Report { remarks: remarks(file, &compactor.warnings()), ..Report::new(text, &comparison) })
}

fn remarks(file: &str, warnings: &[String]) -> Vec<String> {
    warnings.iter().map(|warning| format!("{}: {warning}", name(file))).collect()
}

fn with_damage(mut report: Report, file: &str, damage: &[Damage]) -> Report {
    report.is_flawed |= !damage.is_empty();
    report.remarks.extend(damage.iter().map(|damage| format!("{}:{damage}", name(file))));
    report
}
