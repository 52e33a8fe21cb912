//! GOAL and topic: the work in hand.
//!
//! Every substantial request is a candidate. The goal is the one that the later talk keeps coming back to,
//! so a side errand does not displace it, and a task that nobody mentions any more gives way to the next.

use text::lang::Cue::*;
use text::markdown;
use text::terms::Terms;
use transcript::Origin;

use super::turn::Turn;
use crate::ledger::{Aim, Goals, Item};

const GOAL_TOKENS: u32 = 60;
const TOPIC_TOKENS: u32 = 32;
const MAX_AIMS: usize = 12;
/// How much of a candidate's support is left after one more exchange.
const RETENTION: f32 = 0.94;
/// The support of a request that opens a conversation or says that it is a new task.
const OPENING: u32 = 400;

impl Goals {
    /// Takes a goal that the agent set through the host's goal tool.
    pub(super) fn declare(&mut self, objective: &str, at: u32) {
        let text = text::clip(objective, GOAL_TOKENS);
        let support = self.current().map_or(0, |aim| aim.support) + OPENING;
        let by = Some(Item::AGENT.to_owned());
        self.add(Aim {
            about: Terms::of(objective),
            topic: text::clip(objective, TOPIC_TOKENS),
            text,
            at,
            by,
            support,
            age: 0,
            delivered: None,
        });
    }

    /// Drops the goal that the agent set, and the request that it restated.
    pub(super) fn complete(&mut self) -> Option<Aim> {
        let index = self.aims.iter().rposition(|aim| aim.by.as_deref() == Some(Item::AGENT))?;
        let declared = self.aims.remove(index);
        self.aims.retain(|aim| !aim.about.same_matter(&declared.about, 0.5));
        Some(declared)
    }

    /// A scheduled job's prompt is the goal of a session that has no other.
    pub(super) fn observe_schedule(&mut self, turn: &Turn) {
        if turn.exchange.origin == Origin::Cron && self.aims.is_empty() {
            self.aims.extend(request(turn, true).map(|aim| Aim { by: Some("cron".to_owned()), ..aim }));
        }
    }

    pub(super) fn observe(&mut self, turn: &Turn, now: u32) {
        let moves_on = turn.cues.any(&[Thanks, NewTask]) && !turn.cues.any(&[Reverse, No]);
        self.aims.retain(|aim| !(moves_on && aim.delivered.is_some_and(|when| when + 1 == now)));

        let subject = turn
            .reply
            .passages
            .iter()
            .take(8)
            .fold(turn.terms.clone(), |all, passage| all.with(&passage.terms));
        let is_finished = turn.is_answered
            && !turn.reply.passages.iter().any(|passage| passage.cues.has(Pending) || passage.asks());
        let is_delivery = is_finished && turn.delivered();
        let opening = turn.reply.opening_terms();
        for aim in &mut self.aims {
            aim.age += 1;
            // Talk of a thing that is finished is most likely the next task on it.
            let echoes =
                aim.about.shared(&subject).min(4) as f32 * if aim.delivered.is_some() { 0.4 } else { 1.0 };
            aim.support = (aim.support as f32 * RETENTION
                + 100.0 * echoes / (aim.about.len().clamp(8, 24) as f32).sqrt())
                as u32;
            if is_delivery && Terms::of(&aim.text).covered_by(&opening) >= 0.4 {
                aim.delivered = Some(now);
            }
        }

        let Some(mut aim) = request(turn, self.aims.is_empty() || self.fresh) else { return };
        if std::mem::take(&mut self.fresh) {
            self.aims.retain(|old| old.about.shared(&aim.about) > 0);
        }
        // A request that was delivered at once is over if the very next one has nothing to do with it.
        self.aims.retain(|old| old.delivered.is_none() || old.age > 1 || old.about.shared(&subject) > 0);
        if self.aims.is_empty() || turn.cues.has(NewTask) {
            aim.support = if self.aims.is_empty() { OPENING } else { OPENING / 2 };
            // "Look at issue 12" is about whatever the agent found there.
            aim.about = aim.about.with(&opening);
        }
        aim.delivered = is_delivery.then_some(now);
        self.add(aim);
    }

    fn add(&mut self, aim: Aim) {
        if self.aims.len() >= MAX_AIMS
            && let Some((weakest, _)) = self.aims.iter().enumerate().min_by_key(|(_, aim)| aim.support)
        {
            self.aims.remove(weakest);
        }
        self.aims.push(aim);
    }
}

/// The request in a prompt, if it is substantial and no mere answer or rule. The message that opens a
/// conversation need not look like a request to be one.
fn request(turn: &Turn, opens: bool) -> Option<Aim> {
    let is_candidate = |&index: &usize| {
        let sentence = &turn.said[index];
        let is_rule =
            turn.said_claimed[index] && !(opens && sentence.cues.has(Request) && !sentence.cues.has(Forbid));
        sentence.terms.len() >= 2 && !sentence.is_chatter() && !is_rule
    };
    let candidates: Vec<usize> = (0..turn.said.len()).filter(is_candidate).collect();
    let asked = candidates.iter().copied().find(|&index| turn.said[index].cues.has(Request));
    let led_to_work = turn.exchange.calls > if opens { 0 } else { 3 } || (opens && turn.terms.len() >= 6);
    let index = asked.or(candidates.first().copied().filter(|_| led_to_work))?;
    let (text, _) = turn.quote_around(index, GOAL_TOKENS, &[Request], |sentence| {
        !sentence.cues.any(&[Forbid, Standing, Hold]) && markdown::checkbox(sentence.text).is_none()
    });
    let is_answer = turn.answer.is_some() && index == 0;
    (!is_answer && (opens || Terms::of(&text).len() >= 3)).then(|| Aim {
        about: turn.terms.clone(),
        topic: turn.excerpt(index, TOPIC_TOKENS, &[Request]),
        text,
        at: turn.exchange.at,
        by: turn.by().map(str::to_owned),
        support: 60 + 8 * turn.exchange.calls.min(20),
        age: 0,
        delivered: None,
    })
}
