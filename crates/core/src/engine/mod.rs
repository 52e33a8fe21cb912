//! The context engine: what to do at each event in the life of a session.

pub(crate) mod assemble;
pub(crate) mod audience;
mod bookmark;
mod compaction;
pub(crate) mod cut;
pub(crate) mod flush;
pub(crate) mod fresh;
pub(crate) mod guard;
pub(crate) mod indexes;
mod meter;
pub(crate) mod policy;
pub(crate) mod recall;
pub(crate) mod records;
mod redact;
pub(crate) mod restore;
mod round;
pub(crate) mod scope;
pub(crate) mod session;
mod session_file;
pub(crate) mod settings;
pub(crate) mod size;
mod sync;
pub(crate) mod tail;
mod tools;
pub(crate) mod touch;
pub(crate) mod triggers;
mod turn;
mod working_set;

use self::scope::Scope;
use crate::commands;
use crate::protocol::{ArchiveQuery, Effect, Event, Flow, Halt, Host, Io, Outcome, Request, Step};

/// Takes an event one step further. See [`crate::protocol`].
pub fn handle(request: Request) -> Step {
    let Request { event, host, answers } = request;
    Io::run(answers, |io| match (event, &host) {
        (Event::CommandLine { args }, host) => commands::from_terminal(io, host.as_ref(), &args),
        (event, Some(host)) => in_session(io, host, event),
        (_, None) => Err(Halt::Fault("this event needs a host".to_owned())),
    })
}

fn in_session(io: &mut Io, host: &Host, event: Event) -> Flow<Outcome> {
    let scope = &Scope::new(host, &host.session_key)?;
    match event {
        Event::Assemble => assemble::assemble(io, scope),
        Event::Bootstrap { files } => guard::inject(io, scope, &files),
        _ if scope.is_housekeeping() => Ok(Outcome::Nothing),
        Event::Sync => sync::catch_up(io, scope),
        Event::TurnStarted => turn::started(io, scope),
        Event::Heartbeat => turn::heartbeat(io, scope),
        Event::TurnEnded => turn::ended(io, scope),
        Event::Compact { trigger, focus } => {
            compaction::on_request(io, scope, trigger.as_deref(), focus.as_deref())
        }
        Event::Tool { name, arguments } => tools::call(io, scope, &name, arguments),
        Event::FreshResult { name, text } => fresh::shorten(io, scope, name, text),
        Event::Command { text } => commands::from_chat(io, host, &text),
        Event::SessionEnded { reason } if reason.as_deref() == Some("deleted") => {
            io.emit(Effect::Erase { path: scope.folder() });
            scope
                .archive(io, ArchiveQuery::Drop { session: scope.key().to_owned() })?
                .map_err(Halt::Fault)?;
            Ok(Outcome::Nothing)
        }
        Event::SessionEnded { .. } => turn::conversation_ended(io, scope),
        Event::CommandLine { .. } => Ok(Outcome::Nothing),
    }
}
