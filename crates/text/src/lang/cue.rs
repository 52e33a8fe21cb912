//! The things that a phrase can signal.

/// A signal that a language's table gives phrases for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "a cue is explained only where its name does not")]
pub enum Cue {
    /// Signals nothing, and so hides the shorter phrases inside it: "I don't know" forbids nothing.
    Neutral,

    // How a message answers.
    Yes,
    No,
    Thanks,
    /// Greetings, laughter, "back in an hour".
    Chatter,
    /// Puts the answer off.
    Unsure,
    First,
    Second,
    Third,
    Last,

    // What makes an instruction a standing one.
    /// "Always", "from now on".
    Standing,
    Forbid,
    /// "Every", "only": the instruction covers a class of cases.
    Universal,
    Oblige,
    Prefer,
    /// Says how to do things rather than what to do: "use", "keep", "call me".
    Manner,
    /// A cap, a floor or a deadline.
    Limit,
    /// "When", "before you": the instruction waits for an occasion.
    Condition,
    Negation,
    /// "My", "our", "here we": it is about how things are done in this house.
    Ours,
    /// Stops the agent short: "wait", "but".
    Objection,
    /// "Last time": people tell a story to justify a rule.
    Anecdote,

    // What speaks against that.
    /// It tells what happened.
    Past,
    /// It tells what the speaker is doing or will do.
    OwnPlan,
    /// It is tied to a day.
    Dated,
    Hedge,
    /// It describes a fault.
    Symptom,

    // How long it lasts.
    /// "Just this once".
    Once,
    /// "Until I say so".
    Hold,
    /// "For this report".
    ThisTask,
    /// Ends a hold.
    GoAhead,
    /// Withdraws a rule.
    Lift,

    // What else a person does.
    Request,
    /// Asks without a question mark.
    Question,
    /// Picks or corrects a way of doing something.
    Steer,
    /// Takes back an earlier choice.
    Reverse,
    /// Leaves something for later.
    Defer,
    NewTask,
    /// Starts a new thought in speech that has no full stops.
    Segue,
    /// Before a colon, announces somebody else's text.
    Paste,
    /// Announces it even without a colon.
    Forwarded,

    // What the agent reports. These come last.
    /// Takes an instruction on board.
    Noted,
    Done,
    /// Something may remain to be done.
    Pending,
    /// Something certainly does: "next step", "still unsent".
    Outstanding,
    /// Something stands in the way.
    Blocked,
    /// It no longer does.
    Fixed,
    /// A value is not what it was.
    Changed,
    /// One choice has replaced another.
    Swapped,
    /// The cause of a fault.
    Cause,
    Recommend,
    /// "Shall I": a question that lapses if the talk moves on.
    Offer,
    /// The agent goes on waiting for an answer.
    Awaits,
    /// Asks for a choice without a question mark.
    Invite,
    /// Politeness that says nothing: "let me know", "you're right".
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

    /// The sum of the points of the cues that are present.
    pub fn score(self, points: &[(Cue, i32)]) -> i32 {
        points.iter().filter(|(cue, _)| self.has(*cue)).map(|(_, points)| points).sum()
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
