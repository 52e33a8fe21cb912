//! Reads back what the owner changed in a session's index file.

use ilang::SessionIndex;
use text::fingerprint;

use super::session::{AddedLine, SessionJournal};
use crate::ledger::{Ledger, Section};

impl SessionJournal {
    /// Notes what we are writing to the file, so that a later difference is known for the owner's.
    pub(crate) fn wrote(&mut self, index: &SessionIndex, ledger: &Ledger) {
        let item_of = |line: &AddedLine| {
            // A line may have its item's detail or count after it, or be cut short.
            let is_source = |text: &&str| {
                line.text.starts_with(text) || text.starts_with(line.text.trim_end_matches('…'))
            };
            let texts = ledger
                .items
                .iter()
                .filter(|item| item.section().name() == line.section)
                .map(|item| item.text.as_str());
            fingerprint(texts.filter(is_source).max_by_key(|text| text.len()).unwrap_or(&line.text))
        };
        self.written.clear();
        self.written.extend(lines(index).map(|line| (identity(&line), item_of(&line))));
    }

    /// Takes in the file as it is now: a new line is added, and a missing one struck. In a damaged file a line
    /// may be missing only because it could not be read. Returns whether anything had changed.
    pub(crate) fn read_back(&mut self, file: &SessionIndex, is_damaged: bool, messages: u32) -> bool {
        let present: Vec<AddedLine> = lines(file).collect();
        let is_gone =
            |line: &u64, _: &mut u64| !is_damaged && !present.iter().any(|other| identity(other) == *line);
        let gone: Vec<(u64, u64)> = self.written.extract_if(.., is_gone).collect();
        let new: Vec<AddedLine> =
            present.into_iter().filter(|line| !self.written.contains_key(&identity(line))).collect();
        let has_changed = !gone.is_empty() || !new.is_empty();

        gone.into_iter().for_each(|(_, item)| self.strike(item));
        for line in new {
            self.written.insert(identity(&line), fingerprint(&line.text));
            self.add(AddedLine { after: messages, ..line });
        }
        has_changed
    }

    /// Forgets what the file held, and returns whether that was known.
    pub fn forget_file(&mut self) -> bool {
        !std::mem::take(&mut self.written).is_empty()
    }

    /// Whether we know what the file held when we wrote it.
    pub fn has_written(&self) -> bool {
        !self.written.is_empty()
    }
}

fn identity(line: &AddedLine) -> u64 {
    fingerprint(&[&*line.section, &line.key, &line.grade, &line.text].concat())
}

fn lines(index: &SessionIndex) -> impl Iterator<Item = AddedLine> {
    let line = |section: &str, text: &Option<String>, key: &Option<String>, grade: &Option<String>| {
        let (key, grade) = (key.clone().unwrap_or_default(), grade.clone().unwrap_or_default());
        Some(AddedLine {
            section: section.to_owned(),
            text: text.clone()?,
            key,
            grade,
            ..AddedLine::default()
        })
    };
    let statements = [
        (Section::Rules, &index.rules),
        (Section::Decisions, &index.decisions),
        (Section::Done, &index.done),
    ];
    let mut lines = vec![line("GOAL", &index.goal.primary, &None, &None)];
    for (section, list) in statements {
        lines.extend(list.iter().map(|statement| line(section.name(), &statement.desc, &None, &None)));
    }
    lines.extend(index.state.iter().map(|fact| line(Section::State.name(), &fact.value, &fact.key, &None)));
    lines
        .extend(index.artifacts.iter().map(|file| line(Section::Artifacts.name(), &file.path, &None, &None)));
    lines.extend(index.todo.iter().map(|task| line(Section::Todo.name(), &task.task, &None, &task.prio)));
    lines.extend(index.risks.iter().map(|risk| line(Section::Risks.name(), &risk.desc, &None, &risk.level)));
    lines
        .extend(index.anchors.iter().map(|anchor| line(Section::Anchors.name(), &anchor.note, &None, &None)));
    lines.into_iter().flatten()
}
