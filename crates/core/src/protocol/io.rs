//! Lets a handler that needs the world be written as straight-line code.
//!
//! A handler is run from its start for each request. A question that already has its answer returns it; the
//! first that has none ends the run through `?`. Effects raised before an answered question were carried out
//! in an earlier round and are dropped. This works because the core is pure: equal answers, equal questions.

use serde::Serialize;
use serde::de::DeserializeOwned;
use transcript::Entry;

use super::{Answer, Change, Effect, Found, Next, Outcome, Query, Step};

/// The size of a workspace's file. It leaves room for all that a slim can write.
const MAX_FILE_BYTES: usize = 8 << 20;

/// Why a handler stopped short of an outcome.
#[derive(Debug)]
pub(crate) enum Halt {
    Ask(Query),
    Again,
    Resume(String),
    Fault(String),
}

impl Halt {
    /// Asks for a new run, which gets `state` from [`Io::resumed`] and none of this run's answers.
    pub(crate) fn resume(state: &impl Serialize) -> Self {
        serde_json::to_string(state).map_or_else(|error| Self::Fault(error.to_string()), Self::Resume)
    }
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
            Err(Halt::Resume(state)) => Next::Resume { state },
            Err(Halt::Fault(reason)) => Next::Fault { reason },
        };
        Step { effects: io.effects, next }
    }

    /// What the run before passed to [`Halt::resume`]. It comes before any answer.
    pub(crate) fn resumed<T: DeserializeOwned>(&mut self) -> Option<T> {
        let Answer::State(json) = self.answers.as_slice().first()? else { return None };
        let state = serde_json::from_str(json).ok();
        self.answers.next();
        state
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn log(&mut self, text: impl Into<String>) {
        self.emit(Effect::Log { text: text.into() });
    }

    /// Reports something that went wrong but stops nothing.
    pub(crate) fn fault(&mut self, reason: impl Into<String>) {
        self.emit(Effect::Fault { reason: reason.into() });
    }

    /// The result of work that may fail without stopping the rest. Its fault is reported.
    pub(crate) fn tolerate<T>(&mut self, result: Flow<T>) -> Flow<Option<T>> {
        match result {
            Err(Halt::Fault(reason)) => {
                self.fault(reason);
                Ok(None)
            }
            other => other.map(Some),
        }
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

    /// What is at a path, if anything.
    pub(crate) fn inspect(
        &mut self,
        root: &str,
        path: &str,
        content: bool,
    ) -> Flow<Result<Option<Found>, String>> {
        let (root, path) = (root.to_owned(), path.to_owned());
        let answer = self.attempt(Query::Inspect { root, path, content, limit: MAX_FILE_BYTES })?;
        Ok(answer.and_then(|answer| match answer {
            Answer::Found(found) => Ok(Some(found)),
            Answer::TooBig => Err(format!("it is over the limit of {} MiB; split it", MAX_FILE_BYTES >> 20)),
            _ => Ok(None),
        }))
    }

    /// A text file, if it exists.
    pub(crate) fn text(&mut self, root: &str, path: &str) -> Flow<Option<String>> {
        let found =
            self.inspect(root, path, true)?.map_err(|reason| Halt::Fault(format!("{path}: {reason}")))?;
        let bytes = found.and_then(|found| found.bytes);
        bytes
            .map(|bytes| String::from_utf8(bytes.into_vec()))
            .transpose()
            .map_err(|_| Halt::Fault(format!("{path} is not UTF-8 text")))
    }

    pub(crate) fn change(&mut self, root: &str, change: Change) -> Flow<Result<(), String>> {
        self.changes(root, vec![change])
    }

    pub(crate) fn changes(&mut self, root: &str, changes: Vec<Change>) -> Flow<Result<(), String>> {
        Ok(self.attempt(Query::Change { root: root.to_owned(), changes })?.map(drop))
    }

    /// The host's config. Without a host it is empty, which stands for the defaults.
    pub(crate) fn config(&mut self) -> Flow<serde_json::Value> {
        Ok(if let Ok(Answer::Json(config)) = self.attempt(Query::Config)? {
            config
        } else {
            serde_json::Value::Null
        })
    }

    pub(crate) fn entries(&mut self, query: Query) -> Flow<Option<Vec<Entry>>> {
        Ok(if let Answer::Entries(entries) = self.ask(query)? { Some(entries) } else { None })
    }
}
