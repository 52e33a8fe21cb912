//! The context engine: what to do at each event in the life of a session.

mod assemble;
mod compaction;
mod cut;
mod meter;
pub(crate) mod restore;
mod scope;
mod session;
mod settings;
pub(crate) mod size;
mod sync;
mod tail;
mod tools;
mod turn;

use self::scope::Scope;
use crate::commands;
use crate::protocol::{Effect, Event, Flow, Halt, Host, Io, Outcome, Request, Step};

/// Takes an event one step further. See [`crate::protocol`].
pub fn handle(request: Request) -> Step {
    let Request { event, host, answers } = request;
    Io::run(answers, |io| match (event, &host) {
        (Event::CommandLine { args }, _) => commands::run(io, &args),
        (event, Some(host)) => in_session(io, host, event),
        (_, None) => Err(Halt::Fault("this event needs a host".to_owned())),
    })
}

fn in_session(io: &mut Io, host: &Host, event: Event) -> Flow<Outcome> {
    let scope = &Scope::new(host)?;
    match event {
        Event::Assemble => assemble::assemble(io, scope),
        _ if scope.is_housekeeping() => Ok(Outcome::Nothing),
        Event::Sync => sync::catch_up(io, scope),
        Event::TurnStarted => turn::started(io, scope),
        Event::Heartbeat => turn::heartbeat(io, scope),
        Event::TurnEnded => turn::ended(io, scope),
        Event::Compact { trigger, focus } => compaction::on_request(io, scope, trigger.as_deref(), focus),
        Event::Tool { name, arguments } => tools::call(io, scope, &name, arguments),
        Event::SessionEnded { reason } if reason.as_deref() == Some("deleted") => {
            io.emit(Effect::Erase { path: scope.folder() });
            Ok(Outcome::Nothing)
        }
        Event::SessionEnded { .. } | Event::CommandLine { .. } => Ok(Outcome::Nothing),
    }
}
