//! A plan in words.

use locale::{Locale, say};
use text::grouped;

use super::{FilePlan, Obstacle, SectionMove, SlimPlan};
use crate::repeats::Repeat;
use crate::strings::{counted, list, paragraph};

const MOST_LINES: usize = 40;
const MOST_REPEATS: usize = 8;
/// The room in a chat for the names of the sections that leave a file.
const SHORT_LIST: usize = 300;

impl SlimPlan {
    /// The plan for a terminal, with its diff, for a slim that is not applied.
    pub fn render_preview(&self) -> String {
        if self.operations.is_empty() {
            return self.render("Nothing to change.");
        }
        // The diff comes first, so that the summary is what stays on the screen.
        format!("{}\n{}", self.diff, self.render("Nothing has been changed. To carry this out, add --apply."))
    }

    /// The plan for a terminal, once its operations are done.
    pub fn render_applied(&self) -> String {
        let is_idle = self.operations.is_empty();
        self.render(if is_idle { "Nothing to change." } else { "Applied. The undo command takes it back." })
    }

    /// What changes and what is in the way, in a few lines for the owner's chat.
    pub fn render_short(&self, locale: Locale) -> String {
        let figure = |size: usize| locale.figure(&grouped(size));
        let mut lines = Vec::new();
        for FilePlan { name, before, after, moves, .. } in
            self.files.iter().filter(|file| file.after != file.before)
        {
            lines.push(say!(
                locale,
                "{name}: from {before} to {after} characters",
                name,
                before = figure(*before),
                after = figure(*after)
            ));
            let titles: Vec<String> = moves.iter().map(|moved| moved.section.clone()).collect();
            lines.extend((!titles.is_empty()).then(|| format!("→ memory/: {}", list(&titles, SHORT_LIST))));
        }
        lines.extend(self.obstacles.iter().map(|Obstacle { subject, size, target, .. }| {
            let subject = locale.translate(subject);
            say!(
                locale,
                "{subject} stays at {size}, over {target}, since rules and identity do not move.",
                subject,
                size = figure(*size),
                target = figure(*target)
            )
        }));
        lines.extend(self.notes.iter().map(|note| format!("⚠ {note}")));
        lines.join("\n")
    }

    fn render(&self, closing: &str) -> String {
        let mut text = format!("{:<12}{:>9}{:>9}{:>9}", "Characters", "before", "after", "target");
        text.extend(self.files.iter().map(|file| row(file.name, [file.before, file.after, file.target])));
        text += &row("total", [self.before, self.after, self.target]);
        text.extend(self.files.iter().map(changes));
        let repeats: Vec<_> = self.repeats.iter().map(Repeat::render).collect();
        text += &paragraph("Repeats left for you to judge", &repeats, MOST_REPEATS);
        let obstacles: Vec<_> = self.obstacles.iter().map(Obstacle::render).collect();
        text += &paragraph("Targets missed, since rules and identity do not move", &obstacles, MOST_LINES);
        text += &paragraph("Notes", &self.notes, MOST_LINES);
        format!("{text}\n\n{closing}")
    }
}

fn row(name: &str, sizes: [usize; 3]) -> String {
    let [before, after, target] = sizes.map(grouped);
    format!("\n{name:<12}{before:>9}{after:>9}{target:>9}")
}

fn changes(file: &FilePlan) -> String {
    let moved = file.moves.iter().map(|SectionMove { section, size, to, passages_kept }| {
        let kept = match passages_kept {
            0 => String::new(),
            _ => format!(" ({} also kept in place)", counted(*passages_kept, "passage")),
        };
        format!("{:>6}  {section} → {to}{kept}", grouped(*size))
    });
    let dropped = file.collapsed.iter().map(|excerpt| format!("repeat  {excerpt}"));
    paragraph(&format!("Out of {}", file.name), &moved.chain(dropped).collect::<Vec<_>>(), MOST_LINES)
}
