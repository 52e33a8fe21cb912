//! Lets a handler that needs the world be written as straight-line code.
//!
//! A handler is run from its start for each request. A question that already has its answer returns it; the
//! first that has none ends the run through `?`. Effects raised before an answered question were carried out
//! in an earlier round and are dropped. This works because the core is pure: equal answers, equal questions.

use transcript::Entry;

use super::{Answer, Effect, Next, Outcome, Page, Query, Step};

/// Why a handler stopped short of an outcome.
#[derive(Debug)]
pub(crate) enum Halt {
    Ask(Query),
    Again,
    Fault(String),
}

/// The result of code that may have to wait for the world.
pub(crate) type Flow<T> = Result<T, Halt>;

/// One run's view of the world.
pub(crate) struct Io {
    answers: std::vec::IntoIter<Answer>,
    effects: Vec<Effect>,
}

impl Io {
    /// Runs a handler as far as the answers reach.
    pub(crate) fn run(answers: Vec<Answer>, handler: impl FnOnce(&mut Self) -> Flow<Outcome>) -> Step {
        let mut io = Self { answers: answers.into_iter(), effects: Vec::new() };
        let next = match handler(&mut io) {
            Ok(outcome) => Next::Done { outcome },
            Err(Halt::Ask(query)) => Next::Ask { query },
            Err(Halt::Again) => Next::Again,
            Err(Halt::Fault(reason)) => Next::Fault { reason },
        };
        Step { effects: io.effects, next }
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn log(&mut self, text: impl Into<String>) {
        self.emit(Effect::Log { text: text.into() });
    }

    /// The answer, or the reason why the attempt failed.
    pub(crate) fn attempt(&mut self, query: Query) -> Flow<Result<Answer, String>> {
        self.attempt_lazily(|| query)
    }

    /// The same, for a question that is too costly to build again in the round that brings its answer.
    pub(crate) fn attempt_lazily(&mut self, query: impl FnOnce() -> Query) -> Flow<Result<Answer, String>> {
        let answer = self.answers.next().ok_or_else(|| Halt::Ask(query()))?;
        self.effects.clear();
        Ok(if let Answer::Error(reason) = answer { Err(reason) } else { Ok(answer) })
    }

    /// The answer. A failed attempt is a fault.
    pub(crate) fn ask(&mut self, query: Query) -> Flow<Answer> {
        self.attempt(query)?.map_err(Halt::Fault)
    }

    pub(crate) fn page(&mut self, cursor: Option<String>, whole: bool) -> Flow<Option<Page>> {
        Ok(if let Answer::Page(page) = self.ask(Query::Transcript { cursor, whole })? {
            Some(page)
        } else {
            None
        })
    }

    pub(crate) fn entries(&mut self, query: Query) -> Flow<Option<Vec<Entry>>> {
        Ok(if let Answer::Entries(entries) = self.ask(query)? { Some(entries) } else { None })
    }
}
