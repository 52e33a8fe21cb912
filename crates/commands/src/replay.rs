//! `replay`: a file or a live session, played through the plugin.

use index::Compactor;
use plugin::host::agent_of;
use plugin::store::{forgotten, forwards};
use plugin::{Chat, Host};
use ports::{Result, fault};
use transcript::Transcript;

use super::input::{HERE, Input, bad, name, remarks};
use super::page;
use super::report::Report;
use super::syntax::ReplayArgs;

/// The session that an operand names, if it is a key.
pub(super) fn session_key(operand: &str) -> Option<&str> {
    agent_of(operand).map(|_| operand)
}

pub(super) fn run(args: &ReplayArgs, input: Input, host: Option<Host>) -> Result<Report> {
    let file = &args.file;
    let transcript = match session_key(file).filter(|_| matches!(input.size(file), Ok(None) | Err(_))) {
        Some(key) => live(key, input, host)?,
        None => input.transcript(&input.transcript_path(file))?,
    };
    let mut compactor = Compactor::default();
    compactor.note(&transcript);
    let ask =
        args.editor.command.as_ref().map(|command| move |brief: &str| input.terminal.run(command, brief));
    let model = ask.as_ref().map(|ask| ask as replay::Model);
    let progress = |percent| input.terminal.progress(&format!("Replaying: {percent}%"));
    let branch = transcript::live_branch(transcript.entries);
    let (comparison, gateway) = replay::run(branch, args.profile, args.cache, model, &progress)?;

    let mut remarks = remarks(file, &compactor.warnings());
    let failures = comparison.editor.iter().flat_map(|editor| &editor.failures);
    remarks.extend(failures.map(|failure| format!("warning: {failure}")));
    if let Some(path) = &args.html {
        let title = name(file).trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default();
        let view = serde_json::to_string(&page::replayed(title, &comparison, &gateway)?);
        write_page(input, path, &input.terminal.document(&view.map_err(|error| fault!("{error}"))?)?)?;
        remarks.push(format!("Wrote {path}. It quotes the session, with secrets masked."));
    }
    let text = if args.svg { replay::svg::render(&comparison) } else { replay::chart::render(&comparison) };
    Ok(Report { remarks, ..Report::new(text, &comparison) })
}

/// The host's own log of a session, without what the owner has had us forget.
fn live(key: &str, input: Input, host: Option<Host>) -> Result<Transcript> {
    let host = host.ok_or_else(|| {
        bad(key, "no such file; to replay a session by its key, use `openclaw index replay`")
    })?;
    let log = input
        .terminal
        .session_log()
        .ok_or_else(|| bad(key, "no such session; `openclaw sessions` lists them"))?;
    let mut transcript = transcript::read(&log).map_err(|error| bad(key, error))?;
    let gateway = Chat::with_defaults(host);
    let (forgotten, forwards) =
        (forgotten::load(&gateway.beside(key))?, forwards::load(&gateway.beside(key))?);
    for entry in &mut transcript.entries {
        forwards.mark(entry);
        *entry = forgotten.entry(entry).into_owned();
    }
    Ok(transcript)
}

/// It replaces an earlier page and nothing else, so a slip of the arguments can't cost a transcript.
fn write_page(input: Input, path: &str, html: &str) -> Result<()> {
    const OPENING: &[u8] = b"<!doctype html";
    if input.size(path)?.is_some_and(|size| size > 0)
        && !input.part(path, 0, OPENING.len())?.eq_ignore_ascii_case(OPENING)
    {
        return Err(bad(path, "it exists and is no web page, so it was not replaced; name another file"));
    }
    input.files.write(HERE, path, html).map_err(|reason| bad(path, reason))
}
