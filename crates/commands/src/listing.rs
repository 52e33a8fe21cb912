//! Both indexes as a list for people, each line after the id or the source by which `unpin` takes it.

use ilang::{Anchor, Fact, SessionIndex};
use index::Indexes;
use locale::{Locale, say};
use plugin::store::{SessionState, indexes};
use plugin::{Chat, recall};
use project::{Project, ProjectLine};
use text::secrets;

use super::button;

pub(super) const EDITED: &str = "✎ ";
const ENDED_RULES: usize = 5;

#[derive(Clone)]
pub(super) struct Line {
    pub(super) section: String,
    pub(super) handle: Option<String>,
    pub(super) words: String,
    /// The hash of its session's key, and its message there.
    pub(super) source: Option<(u64, u32)>,
    pub(super) is_edited: bool,
    /// Whether it is a rule that no longer holds, and so is nothing to strike.
    pub(super) has_ended: bool,
}

impl Line {
    pub(super) fn new(section: &str, handle: Option<&String>, words: &str) -> Self {
        let (section, handle) = (section.to_owned(), handle.cloned());
        Self {
            section,
            handle,
            words: secrets::mask(words),
            source: None,
            is_edited: false,
            has_ended: false,
        }
    }

    /// One of a project's.
    pub(super) fn of_project(section: &str, line: &ProjectLine, project: &Project, locale: Locale) -> Self {
        let kind =
            if line.id().is_some() { String::new() } else { format!("{}: ", locale.translate(line.kind())) };
        Self {
            source: project.source_of(line),
            ..Self::new(section, Some(&line.handle()), &(kind + line.words()))
        }
    }

    pub(super) fn render(&self) -> String {
        let handle = self.handle.as_ref().map(|handle| format!("{handle} ")).unwrap_or_default();
        format!("• {}{handle}{}", if self.is_edited { EDITED } else { "" }, self.words)
    }
}

pub(super) struct Listing {
    pub(super) lines: Vec<Line>,
    shelf: u64,
}

impl Listing {
    pub(super) fn of(chat: &Chat, session: &SessionState) -> Self {
        let mut indexes = indexes::open(chat, session);
        indexes.promote();
        let lines = own_lines(&indexes.session_index(), &indexes.edited_lines(), chat);
        let mut listing = Self { lines, shelf: session.ledger.shelf() };
        listing.add_ended_rules(&indexes, chat.locale);
        listing.add_project(&indexes, chat.locale);
        listing
    }

    /// The lines that striking a handle would take.
    pub(super) fn named<'a>(&'a self, handle: &'a str) -> impl Iterator<Item = &'a Line> {
        self.lines.iter().filter(move |line| line.handle.as_deref() == Some(handle) && !line.has_ended)
    }

    /// Stands for what those lines say, in this project.
    pub(super) fn seal(&self, handle: &str) -> String {
        button::seal(&self.named(handle).fold(self.shelf.to_string(), |all, line| all + &line.words))
    }

    fn has(&self, words: &str) -> bool {
        self.lines.iter().any(|line| line.words.contains(words))
    }

    fn add_ended_rules(&mut self, indexes: &Indexes, locale: Locale) {
        let section = say!(locale, "Rules that the editor has ended (/index pin ID brings one back)");
        let ended = indexes.editions.ended_rules(indexes.ledger);
        let ended = ended.iter().rev().filter(|(_, rule)| !self.has(rule)).take(ENDED_RULES);
        let lines: Vec<Line> =
            ended.map(|(id, rule)| Line { has_ended: true, ..Line::new(&section, Some(id), rule) }).collect();
        self.lines.extend(lines);
    }

    fn add_project(&mut self, indexes: &Indexes, locale: Locale) {
        let Some((project, file)) = indexes.shown_project().zip(indexes.project_file.as_ref()) else {
            return;
        };
        let is_everywhere = |line: &&ProjectLine| !file.project.has(line.fingerprint()) && line.is_rule();
        let (everywhere, mut own): (Vec<_>, Vec<_>) = project.lines().iter().partition(is_everywhere);
        own.retain(|line| !self.has(line.words()));
        let titles = [say!(locale, "In every project"), say!(locale, "Project {name}", name = file.name)];
        let owners = indexes.everywhere.as_ref().map_or(&project, |file| &file.project);
        for (section, (lines, home)) in titles.iter().zip([(everywhere, owners), (own, &file.project)]) {
            self.lines.extend(lines.into_iter().map(|line| Line::of_project(section, line, home, locale)));
        }
    }
}

/// An item's id if it has one, its source, and its words.
type Item<'a> = (&'a Option<String>, &'a Option<String>, Option<String>);

fn own_lines(index: &SessionIndex, edited: &[(String, String)], chat: &Chat) -> Vec<Line> {
    let stated = |fact: &Fact| match (&fact.key, &fact.value) {
        (Some(key), Some(value)) => Some(format!("{key}: {value}")),
        (_, value) => value.clone(),
    };
    let said = |anchor: &Anchor| match (&anchor.note, &anchor.by) {
        (Some(note), Some(by)) => Some(format!("{note} ({by})")),
        (note, _) => note.clone(),
    };
    let (mut lines, locale) = (Vec::new(), chat.locale);
    let mut add = |section: String, items: &mut dyn Iterator<Item = Item>| {
        for (handle, at, words) in items.filter_map(|(handle, at, words)| Some((handle.as_ref(), at, words?)))
        {
            let id = edited.iter().find(|(_, edited)| words.ends_with(edited)).map(|(id, _)| id);
            let source = at.as_deref().and_then(recall::number).map(|number| (chat.id(), number));
            lines.push(Line {
                source,
                is_edited: id.is_some(),
                ..Line::new(&section, id.or(handle), &words)
            });
        }
    };
    add(say!(locale, "Goal"), &mut [(&None, &index.goal.at, index.goal.primary.clone())].into_iter());
    add(say!(locale, "Rules"), &mut index.rules.iter().map(|rule| (&rule.id, &rule.at, rule.desc.clone())));
    add(say!(locale, "To do"), &mut index.todo.iter().map(|task| (&task.at, &task.at, task.task.clone())));
    add(
        say!(locale, "Decisions"),
        &mut index.decisions.iter().map(|made| (&made.id, &made.at, made.desc.clone())),
    );
    add(say!(locale, "Said"), &mut index.anchors.iter().map(|note| (&note.r#ref, &note.r#ref, said(note))));
    add(say!(locale, "Risks"), &mut index.risks.iter().map(|risk| (&risk.at, &risk.at, risk.desc.clone())));
    add(say!(locale, "State"), &mut index.state.iter().map(|fact| (&fact.at, &fact.at, stated(fact))));
    add(say!(locale, "Done"), &mut index.done.iter().map(|done| (&done.at, &done.at, done.desc.clone())));
    add(
        say!(locale, "Files"),
        &mut index.artifacts.iter().map(|file| (&file.at, &file.at, file.path.clone())),
    );
    lines
}
