//! A tool has returned, and the host is about to store the result.

use archive::Row;
use context::Oversized;
use ports::{Result, fault};

use crate::chat::Chat;
use crate::host::Host;
use crate::store::Runtime;

/// Returns a shorter text to store, if the result is oversized. The turn in progress goes on with the whole.
///
/// That text replaces the host's only copy, so the whole is archived first. If that fails, the result stays as it is.
pub fn fresh_result(host: Host, tool: &str, text: String) -> Result<Option<String>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let oversized = Oversized::of(tool, &text, &chat.settings.policy);
    let Some(oversized) = oversized.filter(|_| Runtime::load(chat).can_be_slimmed()) else {
        return Ok(None);
    };
    let shortened = chat.archive().and_then(|archive| {
        if !archive.has_room_for(text.len())? {
            return Ok(None);
        }
        let row = Row::of_fresh_result(tool, text, chat.now());
        let ends = oversized.ends(&row.body, &row.reference);
        archive.store(&[row], None, None).map(|()| Some(ends))
    });
    let left_whole =
        |reason| fault!("the archive can't be written, so a big result was left whole: {reason}");
    Ok(chat.tolerate(shortened.map_err(left_whole)).flatten())
}
