//! The commands that work on a transcript or an index in a file.

use index::{CompactOptions, Compactor, Damage, Dropped, Error, RestoreOptions};
use plugin::Host;
use ports::Result;

use super::input::{Input, bad, name, remarks};
use super::report::Report;
use super::stream;
use super::syntax::FileCommand;

pub(super) fn run(command: FileCommand, input: Input, host: Option<Host>) -> Result<Report> {
    match command {
        FileCommand::Compact { file, budget, focus, editor } => {
            compact(input, &input.transcript_path(&file), budget, focus, editor.command.as_deref())
        }
        FileCommand::Parse { file } => parse(input, &file),
        FileCommand::Restore { file, project } => restore(input, &file, project.as_deref()),
        FileCommand::Replay(args) => super::replay::run(&args, input, host),
    }
}

fn compact(
    input: Input,
    file: &str,
    budget: u32,
    focus: Option<String>,
    editor: Option<&str>,
) -> Result<Report> {
    let mut compactor = if editor.is_some() { Compactor::with_editor() } else { Compactor::default() };
    if !stream::fold(input, file, &mut compactor)? {
        compactor.read(input.transcript(file)?);
    }
    let edited = editor.map(|command| edit(input, &mut compactor, budget, command)).unwrap_or_default();
    let options = CompactOptions { budget: Some(budget.into()), focus, ..CompactOptions::default() };
    let compacted = compactor.finish(&options).map_err(|error| bad(file, error))?;
    let remarks = remarks(file, &compacted.warnings).into_iter().chain(edited).collect();
    Ok(Report { remarks, ..Report::new(&*compacted.text, &compacted) })
}

/// Has a command answer each brief, up to its first failure. Returns what there is to say of that.
fn edit(input: Input, compactor: &mut Compactor, budget: u32, command: &str) -> Vec<String> {
    let mut remarks = Vec::new();
    for call in 1.. {
        let Some(brief) = compactor.brief(budget) else { break };
        input.terminal.progress(&format!("Asking the editor: call {call}"));
        let answer = input.terminal.run(command, &brief.whole()).map_err(|fault| fault.0);
        match answer
            .and_then(|answer| compactor.accept(&brief, &answer).map_err(|failure| failure.to_string()))
        {
            Ok(receipt) => remarks.extend(
                receipt
                    .dropped
                    .iter()
                    .map(|Dropped { line, reason }| format!("editor: dropped \"{line}\": {reason}")),
            ),
            Err(reason) => {
                remarks.push(format!("warning: the editor failed, so rules index the rest: {reason}"));
                break;
            }
        }
    }
    remarks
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

fn with_damage(mut report: Report, file: &str, damage: &[Damage]) -> Report {
    report.is_flawed |= !damage.is_empty();
    report.remarks.extend(damage.iter().map(|damage| format!("{}:{damage}", name(file))));
    report
}
