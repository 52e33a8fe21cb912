//! The commands that work on a transcript or an index in a file.

use std::fmt::Display;

use transcript::{MAX_WHOLE_BYTES, Transcript};

use super::{Report, stream};
use crate::api::{self, CompactOptions, Damage, Error, MAX_INDEX_BYTES, RestoreOptions, Tally};
use crate::engine::settings::Profile;
use crate::protocol::{Answer, Flow, Halt, Io, Query};
use crate::replay;

pub(super) fn compact(io: &mut Io, file: &str, budget: u32, focus: Option<String>) -> Flow<Report> {
    let options = CompactOptions { budget: Some(budget.into()), focus, session_key: None };
    let compacted = match stream::tally(io, file)? {
        Some(tally) => tally.finish(&options),
        None => api::compact(whole_transcript(io, file)?, &options),
    };
    let compacted = compacted.map_err(|error| bad(file, error))?;
    Ok(Report { remarks: remarks(file, &compacted.warnings), ..Report::new(&*compacted.text, &compacted) })
}

pub(super) fn parse(io: &mut Io, file: &str) -> Flow<Report> {
    let parsed = api::parse(&text(io, file)?).map_err(|error| bad(file, error))?;
    Ok(with_damage(Report::new(&*parsed.text, &parsed), file, &parsed.diagnostics))
}

pub(super) fn restore(io: &mut Io, file: &str, project_file: Option<&str>) -> Flow<Report> {
    let index = text(io, file)?;
    let project = project_file.map(|file| text(io, file)).transpose()?;
    let project_file = project_file.unwrap_or(file);
    let restored = api::restore(&index, &RestoreOptions { project }).map_err(|error| match error {
        Error::NoProjectIndex => bad(project_file, error),
        Error::Project(cause) => bad(project_file, cause),
        _ => bad(file, error),
    })?;
    let report = with_damage(Report::new(&*restored.text, &restored), file, &restored.diagnostics);
    Ok(with_damage(report, project_file, &restored.project_diagnostics))
}

pub(super) fn replay(io: &mut Io, file: &str, profile: Profile, svg: bool) -> Flow<Report> {
    let transcript = whole_transcript(io, file)?;
    let mut tally = Tally::default();
    tally.note(&transcript);
    let replay = replay::run(transcript::live_branch(transcript.entries), profile);
    let text = if svg { replay::svg::render(&replay) } else { replay::chart::render(&replay) };
    Ok(Report { remarks: remarks(file, &tally.warnings()), ..Report::new(text, &replay) })
}

fn remarks(file: &str, warnings: &[String]) -> Vec<String> {
    warnings.iter().map(|warning| format!("{}: {warning}", name(file))).collect()
}

fn with_damage(mut report: Report, file: &str, damage: &[Damage]) -> Report {
    report.is_flawed |= !damage.is_empty();
    report.remarks.extend(damage.iter().map(|damage| format!("{}:{damage}", name(file))));
    report
}

fn whole_transcript(io: &mut Io, file: &str) -> Flow<Transcript> {
    let bytes = bytes(io, file, MAX_WHOLE_BYTES, &transcript::Error::TooBig)?;
    transcript::read(&bytes).map_err(|error| bad(file, error))
}

fn bytes(io: &mut Io, file: &str, limit: usize, refusal: &dyn Display) -> Flow<Vec<u8>> {
    match io.attempt(Query::Read { path: file.to_owned(), limit })? {
        Ok(Answer::Bytes(bytes)) => Ok(bytes),
        Ok(Answer::TooBig) => Err(bad(file, refusal)),
        Ok(_) => Err(bad(file, "no such file")),
        Err(reason) => Err(bad(file, reason)),
    }
}

fn text(io: &mut Io, file: &str) -> Flow<String> {
    api::index_text(&bytes(io, file, MAX_INDEX_BYTES, &Error::TooBig)?).map_err(|error| bad(file, error))
}

pub(super) fn bad(file: &str, reason: impl Display) -> Halt {
    Halt::Fault(format!("{}: {reason}", name(file)))
}

fn name(file: &str) -> &str {
    if file == "-" { "standard input" } else { file }
}
