//! Reads what is new in a session's transcript.

use transcript::{Step, Tip};

use super::scope::Scope;
use super::session::Session;
use crate::protocol::{Flow, Halt, Io, Outcome, Page};

/// Folds one page past the cursor, and asks to be run again while there are more.
pub(super) fn catch_up(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let mut session = Session::load(io, scope)?;
    let Some(page) = io.page(session.cursor.clone(), false)? else { return Ok(Outcome::Nothing) };
    if page.replaced {
        scope.save(io, &Session::new());
        return Err(Halt::Again);
    }
    if page.entries.is_empty() {
        return Ok(Outcome::Nothing);
    }

    let owners = scope.owners();
    for entry in &page.entries {
        match session.tip.follow(entry) {
            Step::Extends => session.fold(entry, scope, &owners),
            Step::Aside => {}
            Step::Diverges => return rebuild(io, scope),
        }
    }
    session.cursor = Some(page.cursor);
    scope.save(io, &session);
    if page.has_more { Err(Halt::Again) } else { Ok(Outcome::Nothing) }
}

/// A fold cannot be undone, so after a rewind or a fork the live branch is folded anew.
fn rebuild(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let Some(Page { entries, cursor, .. }) = io.page(None, true)? else { return Ok(Outcome::Nothing) };
    let (mut session, owners) = (Session::new(), scope.owners());
    let branch = transcript::live_branch(entries);
    branch.iter().for_each(|entry| session.fold(entry, scope, &owners));
    session.tip = Tip::at(branch.last().and_then(|entry| entry.id.clone()));
    session.cursor = Some(cursor);
    scope.save(io, &session);
    io.log(format!("{}: the branch moved, so the ledger was rebuilt", scope.key()));
    Ok(Outcome::Nothing)
}
