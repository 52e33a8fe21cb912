//! The things that a phrase can signal.

use serde::Deserialize;

/// A signal that a language's table gives phrases for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[expect(missing_docs, reason = "a cue is explained only where its name does not")]
pub enum Cue {
    /// Signals nothing, and so hides the shorter phrases inside it: "no idea" is no refusal.
    Neutral,

    // How a message answers.
    Yes,
    No,
    Thanks,
    /// Greetings and laughter.
    Chatter,
    /// Puts the answer off.
    Unsure,
    First,
    Second,
    Third,
    Last,

    // How surely a sentence is a rule, from most to least.
    /// Says that it holds for good: "never…", "from now on".
    Standing,
    /// "Until I say so".
    Hold,
    /// Covers a whole class of cases: "anything that…".
    Blanket,
    /// Forbids, but perhaps only for the task in hand.
    Forbid,
    /// Says how something should be: "must", "only", "keep".
    Demand,
    /// A cap or a floor.
    Limit,
    /// Speaks of every case, or of none: "any", "nobody", "when you…".
    General,

    // What speaks against a rule, or ends one.
    /// It is for one occasion or one day.
    Once,
    /// Starts make-believe.
    Play,
    PlayEnds,
    /// Ends a hold.
    GoAhead,
    /// Withdraws a rule.
    Lift,

    // What else a person does.
    Request,
    /// Asks without a question mark.
    Question,
    /// Settles on one thing among others.
    Choose,
    /// Says how the work should go: "let's…", "it should…", "I think…".
    Steer,
    /// Sets one thing against another: "not", "only", "keep".
    Contrast,
    /// Takes back an earlier choice.
    Reverse,
    /// Takes back a request.
    CallOff,
    NewTask,
    /// Before a colon, announces text that was written elsewhere.
    Paste,
    /// Announces somebody else's text, even without a colon.
    Forwarded,

    // What the agent reports. These come last.
    /// Takes an instruction on board for the future.
    Noted,
    /// Goes along with what the person said.
    Agreed,
    /// Says what it will do.
    Promise,
    Done,
    /// Names a step that is still to be taken.
    Next,
    /// It can't go on.
    Blocked,
    /// Something has gone wrong.
    Failed,
    /// It is mended.
    Fixed,
    /// One choice has replaced another.
    Swapped,
    /// The cause of a fault.
    Cause,
    /// Asks for a choice, not for a yes or a no.
    Which,
    /// Takes back a claim.
    Retract,
    Recommend,
    /// Politeness that says nothing: "you're right", "anything else?".
    Courtesy,
    /// Passes on what somebody else says or wants.
    Hearsay,
}

impl Cue {
    /// What a phrase signals in the agent's mouth says nothing of what its words signal in a person's.
    pub(super) fn can_hide(self, inner: Self) -> bool {
        let is_agents = |cue: Self| cue as u8 >= Self::Noted as u8;
        !is_agents(self) || is_agents(inner)
    }
}

/// A set of cues.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cues(u64);

impl Cues {
    /// Whether the cue is present.
    pub fn has(self, cue: Cue) -> bool {
        self.0 >> cue as u8 & 1 == 1
    }

    /// Whether any of these is.
    pub fn any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }
}

impl FromIterator<Cue> for Cues {
    fn from_iter<I: IntoIterator<Item = Cue>>(cues: I) -> Self {
        Self(cues.into_iter().fold(0, |bits, cue| bits | 1 << cue as u8))
    }
}

impl FromIterator<Cues> for Cues {
    fn from_iter<I: IntoIterator<Item = Cues>>(sets: I) -> Self {
        Self(sets.into_iter().fold(0, |bits, set| bits | set.0))
    }
}
