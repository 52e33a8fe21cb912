//! Shortens an oversized tool result before the model first sees it.

use text::{grouped, tokens};
use transcript::ToolResult;

use super::scope::Scope;
use crate::archive::rows::{self, RECALL_TOOL};
use crate::protocol::{ArchiveQuery, Effect, Flow, Io, Outcome};

/// A file is read in order to be known whole, so a read is shortened only at this many times the limit.
const READ_LEEWAY: u32 = 4;

/// The shortened text replaces the host's only copy, so the whole is archived first. If that fails, the result
/// stays as it is.
pub(super) fn shorten(io: &mut Io, scope: &Scope, name: String, text: String) -> Flow<Outcome> {
    let limit = scope.settings.max_result.min(scope.window() / 8);
    let Some(tokens) = excess(&name, &text, limit) else { return Ok(Outcome::Nothing) };
    // Storing it would expire most of the archive, and soon itself.
    if text.len() as f64 > scope.archive_bytes() / 2.0 {
        return Ok(Outcome::Nothing);
    }
    let result = ToolResult { name, text, ..ToolResult::default() };
    let row = rows::of_result(&result, scope.host.now);
    let text = ends(&result.text, tokens, limit, &row.reference);
    let session = scope.key().to_owned();
    let store = ArchiveQuery::Store {
        session,
        replaces: None,
        rows: vec![row],
        position: None,
        max_bytes: scope.archive_bytes(),
    };
    if let Err(reason) = scope.archive(io, store)? {
        io.emit(Effect::Fault {
            reason: format!("the archive can't be written, so a big result was left whole: {reason}"),
        });
        return Ok(Outcome::Nothing);
    }
    Ok(Outcome::Shortened { text })
}

/// The size of a result, if it is too big to show whole.
pub(crate) fn excess(tool: &str, text: &str, limit: u32) -> Option<u32> {
    let limit = if tool.eq_ignore_ascii_case("read") { limit * READ_LEEWAY } else { limit };
    // No token is shorter than a byte.
    let could_be = text.len() > limit as usize && tool != RECALL_TOOL;
    could_be.then(|| tokens::estimate(text)).filter(|&tokens| tokens > limit)
}

/// The head and the tail of a text, together about a third of `limit`, and where to find the rest.
pub(crate) fn ends(whole: &str, tokens: u32, limit: u32, reference: &str) -> String {
    let bytes = (whole.len() as u64 * u64::from(limit) / u64::from(3 * tokens)) as usize;
    let (head, tail) = (text::head(whole, 2 * bytes / 3), text::tail(whole, bytes / 3));
    let gap = format!(
        "the middle of these {} tokens is archived: index_recall ref={reference} offset={}",
        grouped(tokens),
        head.len()
    );
    format!("{head}\n[… {gap} …]\n{tail}")
}
