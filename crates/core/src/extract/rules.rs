//! RULES: the owner's standing instructions, word for word.
//!
//! People seldom announce a rule. What gives one away is its form (it forbids, obliges or covers a whole
//! class of cases) and how the agent takes it (it promises rather than acts). No one signal is needed.

use super::turn::{Turn, same_matter};
use crate::lang::Cue::{self, *};
use crate::ledger::{Item, Items, Kind, Life, Speaker};
use crate::talk::Sentence;
use crate::text::terms::Terms;

const RULE_TOKENS: u32 = 44;
const THRESHOLD: i32 = 4;
const FORM: &[(Cue, i32)] = &[
    (Standing, 4),
    (Hold, 4),
    (Forbid, 3),
    (Prefer, 3),
    (Oblige, 2),
    (Universal, 2),
    (Limit, 2),
    (Condition, 1),
];
const CUES: &[Cue] = &[Standing, Hold, Forbid, Prefer, Oblige, Universal, Limit, Condition];

/// How strongly a sentence reads as a standing instruction.
pub(super) fn strength(turn: &Turn, sentence: &Sentence) -> i32 {
    let form = sentence.cues.score(FORM) + i32::from(sentence.cues.has(ThisTask)) * 2;
    if form == 0 || sentence.terms.is_empty() || (turn.cues.has(Once) && !sentence.cues.has(Standing)) {
        return 0;
    }
    let is_taken_up = sentence.terms.shared(&turn.echo) > 0;
    let is_noted = turn.echo_cues.any(&[Noted, Standing]);
    let is_question = sentence.asks() && !sentence.cues.has(Request);
    form + i32::from(is_taken_up || sentence.cues.has(Forbid)) + i32::from(is_noted)
        - 4 * i32::from(is_question)
}

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    if turn.exchange.speaker != Speaker::Owner {
        return;
    }
    for index in 0..turn.said.len() {
        let sentence = &turn.said[index];
        let strength = strength(turn, sentence);
        if strength < THRESHOLD
            || turn.said_claimed[index]
            || sentence.cues.has(Lift) && !sentence.cues.any(&[Forbid, Standing])
        {
            continue;
        }
        let life = life(sentence);
        // A neighbour often names the subject or gives the reason; one that lasts differently is its own rule.
        let belongs = |other: &Sentence| {
            let is_rule = self::strength(turn, other) >= THRESHOLD;
            if is_rule {
                other.tokens <= 10 && self::life(other) == life
            } else {
                !other.asks() && !other.cues.has(Request)
            }
        };
        let (text, covered) = turn.quote_around(index, RULE_TOKENS, CUES, belongs);
        let weight = 50 + 8 * (strength - THRESHOLD).min(6) as u32;
        let mut rule = Item::new(Kind::Rule(life), text, turn.exchange.at, weight);
        if turn.echo_cues.has(Noted) {
            rule = rule.also_about(&turn.reply.lead().map(|lead| lead.terms.clone()).unwrap_or_default());
        }
        if let Some(same) =
            items.take_latest(|old| matches!(old.kind, Kind::Rule(_)) && old.text == rule.text)
        {
            rule.number = same.number;
        }
        items.remove(|old| supersedes(&rule, old, turn));
        items.put(rule);
        turn.said_claimed[covered].fill(true);
    }
}

fn life(sentence: &Sentence) -> Life {
    match sentence.cues {
        cues if cues.has(Standing) => Life::Standing,
        cues if cues.has(Hold) => Life::Hold,
        cues if cues.has(ThisTask) => Life::Task(sentence.terms.clone()),
        _ => Life::Standing,
    }
}

/// A later rule replaces one on the same matter. Sharing a subject is not enough, since "never delete the
/// backups" and "always encrypt the backups" both stand: it must be nearly the same sentence, set another
/// figure, or say that it is a change.
fn supersedes(new: &Item, old: &Item, turn: &Turn) -> bool {
    if new.kind != Kind::Rule(Life::Standing) || !matches!(old.kind, Kind::Rule(_)) || old.at == new.at {
        return false;
    }
    let (new_words, old_words) = (Terms::of_words(&new.text), Terms::of_words(&old.text));
    let (new_figures, old_figures) = (Terms::of_numbers(&new.text), Terms::of_numbers(&old.text));
    let sets_figure = !old_figures.is_empty() && !new_figures.is_empty() && new_figures != old_figures;
    let is_change = turn.cues.any(&[Reverse, Lift]);
    let is_restated = old_words.covered_by(&new_words) >= 0.65 && new_words.covered_by(&old_words) >= 0.5;
    (is_restated && (new_words.shared(&old_words) >= 2 || is_change))
        || (sets_figure && same_matter(&new.about, &old.about, 0.3))
        || (is_change && same_matter(&new_words, &old_words, 0.4))
}

/// Ends the rules that the owner lifts.
pub(super) fn retire(items: &mut Items, turn: &Turn) {
    if turn.exchange.speaker != Speaker::Owner || turn.cues.has(Once) {
        return;
    }
    let lifts: Vec<&Sentence> =
        turn.said.iter().filter(|sentence| sentence.cues.has(Lift) && !sentence.asks()).collect();
    items.remove(|item| {
        let Kind::Rule(life) = &item.kind else { return false };
        let terms = Terms::of(&item.text);
        let names_it = |lift: &&Sentence| {
            let id = item.id().unwrap_or_default();
            same_matter(&lift.terms, &terms, 0.5)
                || (terms.len() <= 2 && lift.terms.len() <= 3 && lift.terms.shared(&terms) > 0)
                || lift.text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == id)
        };
        lifts.iter().any(names_it) || (*life == Life::Hold && releases(turn, &terms))
    });
}

/// Ends the rules that were given for a task which this exchange delivered.
pub(super) fn expire(items: &mut Items, turn: &Turn) {
    if turn.delivered() && !turn.reply.passages.iter().any(|passage| passage.cues.has(Pending)) {
        let delivered = turn.reply.opening_terms();
        items
            .remove(|item| matches!(&item.kind, Kind::Rule(Life::Task(task)) if task.shared(&delivered) > 0));
    }
}

/// "Go ahead" ends a hold, unless it answers a question about something else.
fn releases(turn: &Turn, hold: &Terms) -> bool {
    let Some(sentence) = turn.said.iter().find(|sentence| sentence.cues.has(GoAhead)) else { return false };
    let question = turn.offer.as_ref().filter(|offer| offer.asks).map(|offer| Terms::of(&offer.proposal));
    let subject = sentence.terms.with(&question.unwrap_or_default());
    !sentence.asks()
        && !sentence.cues.any(&[Forbid, Hold])
        && (subject.len() <= 2 || subject.shared(hold) > 0)
}
