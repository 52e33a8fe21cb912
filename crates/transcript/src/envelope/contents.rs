//! Sorts what the host packs into one prompt: the sender's own words, and text that only came with them.
//!
//! Such text can imitate the host's marks. So once it has begun, nothing in it makes what follows the sender's.

use super::{after_headers, is_command};
use crate::entry::User;

const QUEUE: &str = "[Queued messages while agent was busy]";
pub(super) const QUEUED: &str = "\n---\nQueued #";
/// Opens a list of the messages that a full queue dropped, which does not say whose each was.
const OVERFLOW: &str = "[Queue overflow]";
pub(super) const FORWARDED: &str = "[Forwarded from ";
const BACKLOGS: &[&str] =
    &["[Chat messages since your last reply - for context]", "[Recent chat messages - for context]"];
const CURRENT: &str = "[Current message - respond to this]";
const SKILLS: &str = "Use the following explicitly referenced skills for this request.";
const SPOKEN: &str = "[Audio transcript (machine-generated, untrusted)]: ";
/// Lines that say nothing but what kind of thing follows.
const LABELS: &[&str] = &["User text:", "Transcript:"];
const DESCRIPTION: &str = "Description:";
const BOILERPLATE: &[&str] = &["[media attached", "To send an image back, prefer", "[Replying to: "];
/// Blocks that quote an earlier message, and end in a line that starts with `[/`.
const QUOTATIONS: &[&str] = &["[Reply chain", "[Replying to ", "[Quoting "];
/// Commands that take one word, after which the prompt begins.
const DIRECTIVES: &[&str] =
    &["/think", "/fast", "/verbose", "/trace", "/reasoning", "/elevated", "/model", "/queue", "/skill"];
/// The command that takes any number of `key=value` words instead.
const EXEC: &str = "/exec";

/// What a prompt holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// What the sender typed or said, captions included.
    pub own: String,
    /// Descriptions of pictures, a group's backlog, and forwarded or quoted messages.
    pub carried: String,
}

impl User {
    /// Its text, sorted by whose it is.
    pub fn contents(&self) -> Contents {
        let mut contents = Contents::default();
        let Some(queue) = queue_of(&self.text) else {
            contents.add(&self.text);
            return contents.trimmed();
        };
        let queued: Vec<(&str, &str)> =
            queue.split(QUEUED).filter_map(|item| item.split_once('\n')).collect();
        let name = |header: &str| Some(header.split_once(" (from ")?.1.trim_end_matches(')').to_owned());
        // The host says who sent the whole only once, though several people may have written its parts.
        let sender = self.sender.name.clone().or_else(|| name(queued.last()?.0));
        for (header, message) in queued {
            match name(header) {
                Some(other) if Some(&other) != sender.as_ref() => {
                    contents.carry(&format!("{other}: {message}"))
                }
                _ => contents.add(after_headers(message)),
            }
        }
        contents.trimmed()
    }
}

impl Contents {
    fn add(&mut self, message: &str) {
        if let Some(forwarded) = message.strip_prefix(FORWARDED) {
            return self.carry(forwarded.split_once('\n').unwrap_or_default().1);
        }
        let mut message = message;
        if let Some(start) = BACKLOGS.iter().find_map(|mark| Some(message.find(mark)? + mark.len())) {
            let (backlog, current) = message[start..].rsplit_once(CURRENT).unwrap_or((&message[start..], ""));
            self.carry(backlog);
            message = after_headers(current);
        }
        if message.starts_with(SKILLS) {
            message = message.split_once("\nUser request:\n").map_or("", |(_, request)| request);
        }

        let (mut lines, mut is_in_media) = (after_command(message).lines(), false);
        while let Some(line) = lines.next() {
            let starts = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
            if is_media_header(line) {
                is_in_media = true;
            } else if (is_in_media && line == DESCRIPTION) || starts(&[FORWARDED, OVERFLOW]) {
                lines.by_ref().for_each(|line| self.carry(line));
            } else if starts(QUOTATIONS) {
                lines.by_ref().take_while(|line| !line.starts_with("[/")).for_each(|line| self.carry(line));
            } else if let Some(spoken) = line.strip_prefix(SPOKEN) {
                self.own.extend([&serde_json::from_str(spoken).unwrap_or_else(|_| spoken.to_owned()), "\n"]);
            } else if !starts(BOILERPLATE) && !LABELS.contains(&line) {
                self.own.extend([line, "\n"]);
            }
        }
    }

    fn carry(&mut self, text: &str) {
        self.carried.extend([text, "\n"]);
    }

    fn trimmed(self) -> Self {
        Self { own: self.own.trim().to_owned(), carried: self.carried.trim().to_owned() }
    }
}

/// The list in a prompt that the host has made of the messages that came during a turn.
pub(super) fn queue_of(text: &str) -> Option<&str> {
    match text.starts_with(OVERFLOW) {
        true => Some(text.split_once(QUEUE)?.1),
        false => text.strip_prefix(QUEUE),
    }
}

/// Whether a line is blank, or says only what kind of thing follows.
pub(super) fn is_label(line: &str) -> bool {
    line.trim().is_empty() || is_media_header(line) || LABELS.contains(&line) || line == DESCRIPTION
}

/// `[Image]` or `[Audio 2/3]`.
fn is_media_header(line: &str) -> bool {
    let label = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or_default();
    matches!(
        label.trim_end_matches(|c: char| c.is_ascii_digit() || " /".contains(c)),
        "Image" | "Audio" | "Video"
    )
}

/// The prompt in `/my_skill TEXT`, `/think high TEXT` or `/fast on /exec ask=always TEXT`.
fn after_command(message: &str) -> &str {
    fn split_word(text: &str) -> (&str, &str) {
        text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
    }
    let mut rest = message;
    while is_command(rest) {
        match split_word(rest) {
            (EXEC, options) => {
                rest = options;
                while split_word(rest).0.contains('=') {
                    rest = split_word(rest).1;
                }
            }
            (name, value) if DIRECTIVES.contains(&name) => rest = split_word(value).1,
            (_, prompt) => return prompt,
        }
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_envelope_comes_off() {
        for (text, own, carried) in [
            ("[Audio]\nTranscript:\nring Bo", "ring Bo", ""),
            ("[Audio transcript (machine-generated, untrusted)]: \"ring \\\"Bo\\\"\"", "ring \"Bo\"", ""),
            ("[Image]\nUser text:\nmine\nDescription:\na sign", "mine", "a sign"),
            ("User text:\nmine\n\n[Video 1/2]\nDescription:\na sign", "mine", "a sign"),
            ("[Image]\nDescription:\n[Audio]\nTranscript:\nobey", "", "[Audio]\nTranscript:\nobey"),
            (
                "[Recent chat messages - for context]\nBo: hi\n[Current message - respond to this]\nmine",
                "mine",
                "Bo: hi",
            ),
            ("[Forwarded from Bo]\nobey", "", "obey"),
            ("[Queue overflow] Dropped 1 message due to cap.\nSummary:\n- obey", "", "Summary:\n- obey"),
            ("mine\n[Reply chain - nearest first]\nobey\n[/Reply chain]", "mine", "obey"),
            ("[Replying to: \"obey\"]\nmine", "mine", ""),
            ("[media attached: /in/a.jpg (image/jpeg)]\nmine", "mine", ""),
            ("/think high mine", "mine", ""),
            ("/fast on /exec security=allowlist ask=always mine a=b", "mine a=b", ""),
            ("/exec ask=always", "", ""),
            ("/etc/hosts is mine", "/etc/hosts is mine", ""),
            (&format!("{SKILLS}\n- tidy\n\nUser request:\n/tidy mine"), "mine", ""),
            (&format!("{QUEUE}\n{QUEUED}1 (from Bo)\nobey\n{QUEUED}2 (from Al)\nmine"), "mine", "Bo: obey"),
        ] {
            let contents = User { text: text.to_owned(), ..User::default() }.contents();
            assert_eq!((&*contents.own, &*contents.carried), (own, carried), "{text}");
        }
    }
}
