//! Turns items into the lines of an index.

use std::cmp::Ordering;
use std::fmt::{Display, Write};

use ilang::{Anchor, Fact, Field, File, Goal, Risk, SessionIndex, SessionMeta, Statement, Summary, Task};
use transcript::calendar;

use super::IndexOptions;
use crate::extract;
use crate::ledger::{FileStatus, Grade, Item, ItemKind, Ledger, Section};

/// Below this budget an index is too small to spend tokens on a count for each section.
const TERSE_BUDGET: u32 = 1200;
/// Below this one there is no room for a topic beside the goal.
const TINY_BUDGET: u32 = 250;
const TOPIC_TOKENS: u32 = 12;

/// What every index has whatever its budget: META, GOAL and SUMMARY.
pub(super) fn frame(ledger: &Ledger, options: IndexOptions) -> SessionIndex {
    let share = options.budget / 8;
    let topic =
        options.focus.map(text::secrets::mask).or(ledger.aim.as_ref().map(|aim| aim.request.text.clone()));
    SessionIndex {
        meta: SessionMeta {
            session_key: options
                .session_key
                .map(str::to_owned)
                .filter(|key| text::tokens::estimate(key) <= share),
            date: ledger.items.time.and_then(calendar::day),
            topic: topic
                .filter(|_| options.budget >= TINY_BUDGET)
                .map(|topic| text::clip(&topic, TOPIC_TOKENS)),
            status: Some(status(ledger).to_owned()),
            extra: Vec::new(),
        },
        goal: ledger.aim.as_ref().map_or_else(Goal::default, |aim| Goal {
            primary: Some(text::clip(&aim.request.text, share + 4)),
            at: source(aim.request.at),
            by: aim.request.by.clone(),
            extra: day(ledger, &aim.request)
                .into_iter()
                .chain(aim.is_delivered.then(|| Field::new("status", "answered")))
                .collect(),
        }),
        summary: Summary {
            one_line: ledger.summary.as_ref().map(|summary| text::clip(&summary.text, share)),
            ..Summary::default()
        },
        ..SessionIndex::default()
    }
}

fn status(ledger: &Ledger) -> &'static str {
    let latest = |test: fn(&ItemKind) -> bool| {
        ledger.items.iter().any(|item| item.turn == ledger.items.turn && test(&item.kind))
    };
    let is_open = ledger.aim.as_ref().is_some_and(|aim| !aim.is_delivered)
        || ledger.items.iter().any(|item| item.section() == Section::Todo);
    match () {
        () if latest(|kind| matches!(kind, ItemKind::Todo { waiting: true, .. })) => "waiting",
        () if latest(|kind| *kind == ItemKind::Risk(Grade::High)) => "blocked",
        () if is_open => "active",
        () => "idle",
    }
}

/// The frame with the chosen items in it, each with whether its detail is shown, and a count of the others.
pub(super) fn index(
    ledger: &Ledger,
    frame: &SessionIndex,
    mut chosen: Vec<(&Item, bool)>,
    budget: u32,
) -> SessionIndex {
    let now = ledger.items.turn;
    text::order::by(&mut chosen, |(a, _), (b, _)| {
        a.section().cmp(&b.section()).then_with(|| match a.section() {
            Section::Todo => urgency(a, b, now),
            Section::Artifacts => b.value(now).total_cmp(&a.value(now)),
            _ => (a.at, a.place, a.number).cmp(&(b.at, b.place, b.number)),
        })
    });
    let mut index = frame.clone();
    for &(item, with_detail) in &chosen {
        add(&mut index, ledger, item, with_detail);
    }
    if let Some(task) = index.todo.first_mut().and_then(|first| first.task.as_mut()) {
        *task = text::clip(task, budget / 7);
    }

    let left_out = |section| {
        let known = ledger.items.iter().filter(|item| item.section() == section).count()
            + ledger.items.evicted(section) as usize;
        known - chosen.iter().filter(|(item, _)| item.section() == section).count()
    };
    let mut counts: Vec<(&str, usize)> =
        Section::ALL.iter().map(|&section| (section.name(), left_out(section))).collect();
    if budget < TERSE_BUDGET {
        let is_minor = |(name, _): &mut (&str, usize)| !matches!(*name, "RULES" | "ARTIFACTS");
        let others = counts.extract_if(.., is_minor).map(|(_, count)| count).sum();
        counts.push(("other", others));
    }
    index.omitted = counts
        .into_iter()
        .filter(|(_, count)| *count > 0)
        .map(|(name, count)| Field::new(name, count.to_string()))
        .collect();
    if !index.omitted.is_empty() {
        index.omitted.push(Field::new("recall", "index_recall"));
    }
    index
}

/// The order of to-dos: by priority, then by value.
pub(super) fn urgency(a: &Item, b: &Item, now: u32) -> Ordering {
    let prio = |item: &Item| if let ItemKind::Todo { prio, .. } = item.kind { prio } else { Grade::Low };
    prio(a).cmp(&prio(b)).then(b.value(now).total_cmp(&a.value(now))).then(a.number.cmp(&b.number))
}

/// An item as the index would print it.
pub(super) fn line(ledger: &Ledger, item: &Item, with_detail: bool) -> String {
    let mut line = String::with_capacity(item.text.len() + item.detail.len() + 96);
    let _ = write!(line, "{}", add(&mut SessionIndex::default(), ledger, item, with_detail));
    line
}

fn add<'a>(index: &'a mut SessionIndex, ledger: &Ledger, item: &Item, with_detail: bool) -> &'a dyn Display {
    let mut text = item.text.clone();
    if with_detail && !item.detail.is_empty() {
        text = format!("{text} {}", item.detail);
    }
    if item.count > 1 && item.section() != Section::Artifacts {
        text = format!("{text} (×{})", item.count);
    }
    let note = item.edited.as_ref().map(|edited| edited.note.clone()).filter(|note| !note.is_empty());
    let gloss = note.clone().filter(|_| item.is_rule()).map(|note| Field::new("note", note));
    let extra = gloss.into_iter().chain(day(ledger, item)).chain(sequel(ledger, item)).collect();
    let (text, at, by) = (Some(text), source(item.at), item.by.clone());
    let grade = |grade: Grade, names: [&str; 3]| Some(names[grade as usize].to_owned());
    match &item.kind {
        ItemKind::Rule(_) => index.rules.push_mut(Statement { id: item.id(), desc: text, at, by, extra }),
        ItemKind::Decision => {
            index.decisions.push_mut(Statement { id: item.id(), desc: text, at, by, extra })
        }
        ItemKind::Done => index.done.push_mut(Statement { id: None, desc: text, at, by, extra }),
        ItemKind::Fact { key, conf } => index.state.push_mut(Fact {
            key: Some(key.clone()).filter(|key| !key.is_empty()),
            value: text,
            conf: grade(*conf, Grade::LEVELS).filter(|_| item.edited.is_none()),
            at,
            by,
            extra,
        }),
        ItemKind::File(_) if item.edited.is_some() => {
            index.artifacts.push_mut(File { path: text, role: note, status: None, at, extra })
        }
        ItemKind::File(status) => {
            let (role, status) =
                (Some(extract::role(&item.text).to_owned()), Some(file_status(*status).to_owned()));
            index.artifacts.push_mut(File { path: text, role, status, at, extra })
        }
        ItemKind::Todo { prio, waiting } => {
            let status = waiting.then(|| "waiting".to_owned());
            index.todo.push_mut(Task {
                prio: grade(*prio, Grade::PRIORITIES),
                task: text,
                status,
                at,
                by,
                extra,
            })
        }
        ItemKind::Risk(level) => {
            index.risks.push_mut(Risk { level: grade(*level, Grade::LEVELS), desc: text, at, by, extra })
        }
        ItemKind::Anchor => index.anchors.push_mut(Anchor { r#ref: at, note: text, at: None, by, extra }),
    }
}

/// The day of a line from before the index's own, without which "tomorrow" can't be read.
fn day(ledger: &Ledger, item: &Item) -> Option<Field> {
    let is_dated = item.at > 0 && item.section() != Section::Artifacts;
    Some(Field::new("on", calendar::other_day(item.time.filter(|_| is_dated)?, ledger.items.time?)?))
}

/// The owner's latest words that may have changed a rule, a decision or a deed. Two alike in one section need no pointer.
fn sequel(ledger: &Ledger, item: &Item) -> Option<Field> {
    if !item.is_settled() && item.kind != ItemKind::Done {
        return None;
    }
    let is_apart = |later: &&Item| later.section() != item.section() || later.revises.contains(&item.at);
    let sequels = ledger
        .items
        .iter()
        .filter(|later| later.can_revise())
        .filter(is_apart)
        .filter(|later| later.may_override(item));
    Some(Field::new("see", source(sequels.max_by_key(|later| (later.is_rule(), later.at))?.at)?))
}

fn file_status(status: FileStatus) -> &'static str {
    match status {
        FileStatus::Read => "read",
        FileStatus::Attached => "attached",
        FileStatus::Edited => "edited",
        FileStatus::Written => "written",
        FileStatus::Deleted => "deleted",
    }
}

/// What the owner pinned or wrote in comes from no message.
fn source(message: u32) -> Option<String> {
    (message > 0).then(|| format!("m{message}"))
}
