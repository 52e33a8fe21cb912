//! `show` and `preview`: both indexes as they stand, and what a new session is given.

use index::Opening;
use locale::say;
use plugin::store::{SessionState, indexes};
use plugin::{Chat, restore};
use serde_json::json;

use super::button::{Button, Press};
use super::listing::{EDITED, Line, Listing};
use super::report::Report;

/// Telegram takes 4,096 characters in a message.
const PAGE_BYTES: usize = 3400;
const BUTTONS_A_PAGE: usize = 8;

pub(super) fn as_the_model_reads(chat: &Chat, session: &SessionState) -> Report {
    let text = indexes::open(chat, session).summary(None);
    Report::new(&*text, json!({ "text": text }))
}

/// What a session that is new altogether would be given in the chat's project, to the byte.
pub(super) fn preview(chat: &Chat, session: &SessionState) -> Report {
    let text = restore::background(chat, session, Opening::NewSession);
    let shown =
        text.clone().unwrap_or_else(|| say!(chat.locale, "A new session would be given nothing yet."));
    Report { is_verbatim: text.is_some(), ..Report::new(shown, json!({ "text": text })) }
}

/// As much of the listing as fits one message. The first page is 1.
pub(super) fn page(chat: &Chat, session: &SessionState, page: usize) -> Report {
    let (listing, mut bytes) = (Listing::of(chat, session), 0);
    let mut pages: Vec<Vec<&Line>> = Vec::new();
    for line in &listing.lines {
        let size = line.render().len();
        match pages.last_mut().filter(|_| bytes + size <= PAGE_BYTES) {
            Some(page) => page.push(line),
            None => {
                pages.push(vec![line]);
                bytes = 0;
            }
        }
        bytes += size;
    }
    let Some((page, lines)) = turn_to(&pages, page) else { return empty(chat) };
    let mut text = render(lines);
    if lines.iter().any(|line| line.is_edited) {
        let key =
            say!(chat.locale, "marks the editor's lines; the others are quotations, or come from tools.");
        text += &format!("\n\n{EDITED}{key}");
    }
    if page < pages.len() {
        text += "\n\n";
        text += &say!(
            chat.locale,
            "Page {page} of {pages}. Next: /index show {next}",
            page,
            pages = pages.len(),
            next = page + 1
        );
    }
    let strike = Button::typing(&say!(chat.locale, "Strike a line"), "unpin");
    Report::plain(text).with_row(arrows(page, pages.len(), |page| Press::Show { page })).with_row([strike])
}

/// A few lines at a time, with a button for each.
pub(super) fn lines_to_strike(chat: &Chat, session: &SessionState, page: usize) -> Report {
    let listing = Listing::of(chat, session);
    let mut handles: Vec<(&str, &Line)> = Vec::new();
    for line in listing.lines.iter().filter(|line| !line.has_ended) {
        let handle = line.handle.as_deref().filter(|handle| handles.iter().all(|(known, _)| known != handle));
        handles.extend(handle.zip(Some(line)));
    }
    let pages: Vec<_> = handles.chunks(BUTTONS_A_PAGE).collect();
    let Some((page, &handles)) = turn_to(&pages, page) else { return empty(chat) };
    let lines: Vec<&Line> = handles.iter().flat_map(|(handle, _)| listing.named(handle)).collect();
    let question = say!(chat.locale, "Which line is wrong? Press it, or type /index unpin ID.");
    let mut report = Report::plain(format!("{question}\n\n{}", render(&lines)));
    for (handle, line) in handles {
        let press = Press::Strike { handle, seal: &listing.seal(handle) };
        report = report.with_row([Button::pressing(&format!("✕ {handle} {}", line.words), &press)]);
    }
    report.with_row(arrows(page, pages.len(), |page| Press::Lines { page }))
}

/// The page nearest to one that was asked for, with its number.
fn turn_to<T>(pages: &[T], page: usize) -> Option<(usize, &T)> {
    let page = page.min(pages.len()).max(1);
    Some((page, pages.get(page - 1)?))
}

fn arrows(page: usize, pages: usize, to: fn(usize) -> Press<'static>) -> [Option<Button>; 2] {
    [(page - 1, format!("‹ {}", page - 1)), (page + 1, format!("{} ›", page + 1))]
        .map(|(page, label)| Button::pressing(&label, &to(page)).filter(|_| (1..=pages).contains(&page)))
}

fn render(lines: &[&Line]) -> String {
    let section = |lines: &[&Line]| {
        lines.iter().fold(lines[0].section.clone(), |text, line| text + "\n" + &line.render())
    };
    lines.chunk_by(|a, b| a.section == b.section).map(section).collect::<Vec<_>>().join("\n\n")
}

fn empty(chat: &Chat) -> Report {
    Report::plain(say!(chat.locale, "The index is empty so far."))
}
