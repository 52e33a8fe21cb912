//! An audit in words.

use std::cmp::Reverse;

use locale::{Locale, say};
use text::grouped;

use super::{Audit, FileAudit, Misplaced, Unseen};
use crate::outline::Bulk;
use crate::repeats::Repeat;
use crate::strings::{counted, paragraph};
use crate::warnings::is_near;

const BAR: usize = 24;
const SHORT_BAR: usize = 8;
const MOST_LINES: usize = 12;

impl Audit {
    /// The whole report, for a terminal.
    pub fn render(&self) -> String {
        let width = self.files.iter().map(|file| file.name.len() + 1).fold(12, usize::max);
        let row = |name: &str, size, tokens, limit| row(&format!("{name:<width$}"), size, tokens, limit);
        let mut text = format!("{:<width$}{:>8}{:>8}{:>8}", "File", "chars", "tokens", "limit");
        text.extend(self.files.iter().map(|file| {
            row(&file.name, file.size, file.tokens, file.limit) + &remarks(file, Locale::English)
        }));
        text += &row("total", self.size, self.tokens, self.limits.total);
        text += &paragraph("To be repaired", &self.flaws().collect::<Vec<_>>(), usize::MAX);
        for file in &self.files {
            let lines: Vec<_> = file.unseen.iter().map(unseen).collect();
            text += &paragraph(&format!("What the host's cut hides of {}", file.name), &lines, usize::MAX);
        }
        let absent: Vec<_> =
            self.not_injected.iter().map(|file| format!("{}: {}", file.name, file.reason)).collect();
        text += &paragraph("Not injected", &absent, MOST_LINES);
        text += &paragraph(
            "Said twice",
            &self.repeats.iter().map(Repeat::render).collect::<Vec<_>>(),
            MOST_LINES,
        );
        let mut bulk: Vec<&Misplaced> = self.misplaced.iter().collect();
        text::order::by_key(&mut bulk, |section| Reverse(section.size));
        let bulk: Vec<_> = bulk.into_iter().map(misplaced).collect();
        text += &paragraph("Better searched than injected", &bulk, MOST_LINES);
        format!("{text}\n\n{}", self.verdict(Locale::English))
    }

    /// A few short lines for a chat. They quote nothing from the files.
    pub fn render_short(&self, locale: Locale) -> String {
        let line = |name: &str, size: usize, limit: usize| {
            let share = say!(
                locale,
                "{size} of {limit}",
                size = locale.figure(&grouped(size)),
                limit = locale.figure(&grouped(limit))
            );
            format!("{} {name} {share}", bar(size, limit, SHORT_BAR))
        };
        let files =
            self.files.iter().map(|file| line(&file.name, file.size, file.limit) + &remarks(file, locale));
        let mut lines: Vec<String> =
            files.chain([line(&say!(locale, "total"), self.size, self.limits.total)]).collect();
        let counts = [
            (
                self.files.iter().map(|file| file.unseen.len()).sum(),
                say!(locale, "Sections in the host's cut"),
            ),
            (self.not_injected.len(), say!(locale, "Files not injected")),
            (self.repeats.len(), say!(locale, "Passages said twice")),
            (self.misplaced.len(), say!(locale, "Sections better searched than injected")),
        ];
        lines.push(say!(
            locale,
            "About {tokens} tokens in all.",
            tokens = locale.figure(&grouped(self.tokens))
        ));
        lines.extend(
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{what}: {count}")),
        );
        lines.extend(self.flaws());
        lines.push(self.verdict(locale));
        lines.join("\n")
    }

    fn flaws(&self) -> impl Iterator<Item = String> {
        self.files.iter().filter_map(|file| Some(format!("{} {}.", file.name, file.flaw?)))
    }

    fn verdict(&self, locale: Locale) -> String {
        let fit = match self.files.iter().filter(|file| file.is_cut).count() {
            _ if self.files.is_empty() => say!(locale, "The host injects no file from this folder."),
            0 if !self.skipped.is_empty() => say!(locale, "The other files fit."),
            0 => say!(locale, "Every file fits."),
            1 => say!(locale, "The host cuts 1 file. The slim command makes room and loses nothing."),
            cut => {
                say!(locale, "The host cuts {cut} files. The slim command makes room and loses nothing.", cut)
            }
        };
        match &self.skipped[..] {
            [] => fit,
            files => say!(locale, "The host skips {files}. {fit}", files = files.join(", "), fit),
        }
    }
}

fn row(name: &str, size: usize, tokens: u32, limit: usize) -> String {
    let bar = bar(size, limit, BAR);
    let [size, tokens, limit] = [size, tokens as usize, limit].map(grouped);
    format!("\n{name}{size:>8}{tokens:>8}{limit:>8}  {bar}")
}

/// The share of its limit that a size takes.
fn bar(size: usize, limit: usize, width: usize) -> String {
    let filled = size.saturating_mul(width).div_ceil(limit.max(1)).min(width);
    "█".repeat(filled) + &"░".repeat(width - filled)
}

fn remarks(file: &FileAudit, locale: Locale) -> String {
    let remark = match file {
        FileAudit { is_cut: true, injected: 0, .. } => say!(locale, "skipped: the total is spent"),
        _ if file.size > file.limit => {
            say!(locale, "{excess} over", excess = locale.figure(&grouped(file.size - file.limit)))
        }
        FileAudit { is_cut: true, .. } => say!(locale, "cut to fit the total"),
        _ if is_near(file.size, file.limit) => say!(locale, "near"),
        _ => return String::new(),
    };
    format!(" ({remark})")
}

fn unseen(Unseen { section, first_line, last_line, is_whole, rules }: &Unseen) -> String {
    let extent = if *is_whole { "" } else { " (in part)" };
    let rules = if *rules > 0 { format!(", with {}", counted(*rules, "rule")) } else { String::new() };
    format!("lines {:<10} {section}{extent}{rules}", format!("{first_line}-{last_line}"))
}

fn misplaced(Misplaced { file, line, section, size, kind }: &Misplaced) -> String {
    let kind = match kind {
        Bulk::Commands => "commands",
        Bulk::Table => "table",
        Bulk::Log => "log",
        Bulk::Project => "project",
    };
    format!("{:>6}  {kind:<8}  {file}:{line}  {section}", grouped(*size))
}
