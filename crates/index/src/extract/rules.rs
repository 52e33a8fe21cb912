//! RULES: the owner's standing instructions, word for word.
//!
//! People seldom announce a rule. Many are plain statements of how things are done ("invoices go out on
//! Fridays"), so no one signal is needed. The evidence is the form of the sentence, the story told to justify
//! it, and whether the agent took it to heart.

use text::lang::Cue::{self, *};
use text::lang::Cues;
use text::terms::{self, Terms};

use super::turn::{RULE_STRENGTH, Turn};
use crate::ledger::{Item, ItemKind, Items, Life, Speaker};
use crate::talk::Sentence;

const RULE_TOKENS: u32 = 46;
/// A rule this short may need its neighbours to be understood.
const TERSE_TOKENS: u32 = 14;
/// The points that a sentence's own words earn towards the threshold.
const FORM: &[(Cue, i32)] = &[
    (Standing, 9),
    (Hold, 9),
    (Forbid, 6),
    (Prefer, 6),
    (Manner, 7),
    (Oblige, 4),
    (Limit, 4),
    (Universal, 3),
    (ThisTask, 3),
    (Condition, 1),
];
const CUES: &[Cue] = &[Standing, Hold, Forbid, Prefer, Manner, Oblige, Universal, Limit];

/// How strongly each sentence of the prompt reads as a standing instruction. In a brief message the
/// sentences are on one matter, so the strongest gains from the next.
pub(super) fn strengths(turn: &Turn) -> Vec<i32> {
    let mut strengths: Vec<i32> = turn.said.iter().map(|sentence| strength(turn, sentence)).collect();
    let mut order: Vec<usize> = (0..strengths.len()).collect();
    order.sort_by_key(|&index| -strengths[index]);
    if let [best, next, ..] = order[..]
        && turn.is_brief()
    {
        strengths[best] += (strengths[next] / 2).clamp(0, 3);
    }
    strengths
}

fn strength(turn: &Turn, sentence: &Sentence) -> i32 {
    if sentence.terms.is_empty() || (turn.cues.has(Once) && !sentence.cues.has(Standing)) {
        return 0;
    }
    let clauses = sentence.clauses(turn.language);
    let instructing: Vec<&Sentence> = clauses.iter().filter(|clause| instructs(sentence, clause)).collect();
    let cues: Cues = instructing.iter().map(|clause| clause.cues).collect();
    let substance = instructing.iter().map(|clause| clause.terms.len()).sum::<usize>();
    if substance == 0 {
        return 0;
    }

    let is_noted = turn.echo_cues.any(&[Noted, Standing]);
    let is_heeded = turn.exchange.calls > 0 || is_noted || !turn.is_answered;
    let is_taken_up = sentence.terms.shared(&turn.echo) > 0;
    let is_question = sentence.text.ends_with(['?', '？']);
    let is_justified = turn.is_brief() && turn.cues.any(&[Anecdote, Past]) && substance >= 3;
    // With nothing to apply it to now, it can only be meant for later.
    let is_for_later = (cues.has(Manner) || (cues.has(ThisTask) && is_noted))
        && turn.is_answered
        && turn.exchange.calls == 0;
    let signals = [
        (cues.has(Negation) && !cues.has(Forbid), 3),
        (cues.has(Forbid) && !turn.is_answered, 3),
        (cues.has(Ours), 1),
        (is_for_later, 3),
        (substance >= 3 && !cues.has(Request) && !is_question, 2),
        (turn.said[0].cues.has(Objection) || sentence.cues.has(Objection), 1),
        (is_justified && !sentence.cues.has(Hedge), 2),
        (is_noted, 3),
        (is_heeded, 1),
        (is_taken_up, 1),
        (!is_heeded && !is_taken_up && !cues.any(&[Forbid, Manner]), -2),
        (cues.has(Dated) && !cues.any(&[Standing, Hold]), -4),
        (sentence.cues.any(&[Hedge, Symptom]), -3),
        (is_question, -3),
        (sentence.cues.has(Reverse) && !cues.has(Standing), -4),
        // "Not that one, the other" settles one choice, and the agent's swap shows that it was read so.
        (sentence.cues.has(Reverse) && turn.echo_cues.has(Swapped) && !cues.has(Standing), -4),
        // In a long message most is aside, and a story's words are mostly about the past.
        (
            !turn.is_brief() && turn.cues.has(Past) && !cues.any(&[Standing, Forbid, Limit]) && !is_taken_up,
            -3,
        ),
        (!turn.is_brief() && sentence.cues.has(Past) && !cues.any(&[Standing, Limit]), -2),
        (3 * substance < sentence.terms.len(), -2),
        (substance == 1 && !cues.any(&[Standing, Hold, Forbid]), -4),
        // An order for this moment names the particular thing; a rule names a kind of thing.
        (terms::specifics(sentence.text) >= 3 && !cues.any(&[Standing, Forbid, Limit]), -2),
    ];
    cues.score(FORM) + signals.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum::<i32>()
}

/// A clause that tells a story or a symptom instructs nobody, whatever words it has.
fn instructs(sentence: &Sentence, clause: &Sentence) -> bool {
    let is_order = clause.cues.any(&[Hold, Prefer, Oblige, Limit, Forbid]) && !clause.cues.has(Anecdote);
    let is_story = clause.cues.any(&[Past, OwnPlan, Symptom, Hedge]) && !is_order;
    let is_empty = clause.terms.is_empty() && !clause.cues.any(&[Standing, Hold, Universal]);
    let only_asks = sentence.asks() && clause.asks() && !clause.cues.any(&[Request, Condition]);
    !(is_story || is_empty || only_asks)
}

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    if turn.exchange.speaker != Speaker::Owner {
        return;
    }
    let strengths = turn.strengths.clone();
    let mut order: Vec<usize> =
        (0..turn.said.len()).filter(|&index| strengths[index] >= RULE_STRENGTH).collect();
    order.sort_by_key(|&index| -strengths[index]);
    for index in order {
        let sentence = &turn.said[index];
        let only_lifts = sentence.cues.has(Lift) && !sentence.cues.any(&[Forbid, Standing]);
        // The message that opens a session says what the work must do, which is its goal and no rule.
        let is_task =
            items.turn == 1 && !sentence.cues.any(&[Standing, Hold, Forbid, Prefer, Manner, ThisTask]);
        if turn.said_claimed[index] || only_lifts || is_task {
            continue;
        }
        let life = life(sentence);
        // A neighbour may name the subject or finish the thought. One that lasts differently is its own rule.
        let belongs = |other: &Sentence| match strength(turn, other) {
            RULE_STRENGTH.. => other.tokens <= TERSE_TOKENS && self::life(other) == life,
            6.. => !other.asks() && (!other.cues.has(Request) || other.cues.has(Oblige)),
            _ => {
                sentence.terms.len() < 4
                    && other.tokens <= TERSE_TOKENS
                    && !other.asks()
                    && !other.cues.has(Request)
            }
        };
        let (text, covered) = turn.quote_around(index, RULE_TOKENS, CUES, belongs);
        let weight = 50 + 4 * (strengths[index] - RULE_STRENGTH).min(10) as u32;
        let mut rule = Item::new(ItemKind::Rule(life), text, turn.exchange.at, weight);
        // The agent's restatement often names the matter better.
        if let Some(lead) =
            turn.reply.lead().filter(|lead| lead.items.is_empty() && lead.terms.shared(&rule.about) > 0)
        {
            rule = rule.also_about(&lead.terms);
        }
        if let Some(same) =
            items.take_latest(|old| matches!(old.kind, ItemKind::Rule(_)) && old.text == rule.text)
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
    if new.kind != ItemKind::Rule(Life::Standing)
        || !matches!(old.kind, ItemKind::Rule(_))
        || old.at == new.at
    {
        return false;
    }
    let (new_words, old_words) = (Terms::of_words(&new.text), Terms::of_words(&old.text));
    let (new_figures, old_figures) = (Terms::of_numbers(&new.text), Terms::of_numbers(&old.text));
    let sets_figure = (1..=3).contains(&old_figures.len())
        && (1..=3).contains(&new_figures.len())
        && new_figures != old_figures;
    let is_change = turn.cues.any(&[Reverse, Lift]);
    let is_restated = old_words.covered_by(&new_words) >= 0.65 && new_words.covered_by(&old_words) >= 0.5;
    (is_restated && (new_words.shared(&old_words) >= 2 || is_change))
        || (sets_figure && new_words.shared(&old_words) > 0 && new.about.same_matter(&old_words, 0.25))
        || (is_change && new_words.same_matter(&old_words, 0.5) && old_words.covered_by(&new.about) >= 0.4)
}

/// Ends the rules that the owner lifts.
pub(super) fn retire(items: &mut Items, turn: &Turn) {
    if turn.exchange.speaker != Speaker::Owner || turn.cues.has(Once) {
        return;
    }
    let lifts: Vec<&Sentence> =
        turn.said.iter().filter(|sentence| sentence.cues.has(Lift) && !sentence.asks()).collect();
    items.remove(|item| {
        let ItemKind::Rule(life) = &item.kind else { return false };
        if lifts.is_empty() && *life != Life::Hold {
            return false;
        }
        let terms = Terms::of(&item.text);
        let names_it = |lift: &&Sentence| {
            let id = item.id().unwrap_or_default();
            lift.terms.same_matter(&terms, 0.5)
                || (terms.len() <= 2 && lift.terms.len() <= 3 && lift.terms.shared(&terms) > 0)
                || lift.text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == id)
        };
        lifts.iter().any(names_it) || (*life == Life::Hold && releases(turn, &terms))
    });
}

/// Ends the rules that were given for a task which this exchange delivered to the owner.
pub(super) fn expire(items: &mut Items, turn: &Turn) {
    let is_finished =
        turn.delivered() && !turn.reply.passages.iter().any(|passage| passage.cues.has(Pending));
    if is_finished && turn.exchange.speaker == Speaker::Owner {
        let delivered = turn.reply.opening_terms();
        items.remove(
            |item| matches!(&item.kind, ItemKind::Rule(Life::Task(task)) if task.shared(&delivered) > 0),
        );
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
