//! The lines that the host quotes from an AGENTS.md that it cuts.

use crate::strings::{head, is_space, length};

const LONGEST_LINE: usize = 240;
const URGENT_WORDS: &str =
    "agents.md,scoped,required,must,never,do not,before subtree,security,secret,credential";
const URGENT_SIGNS: &str = "🔴,禁止,嚴禁,不得,絕不,絕對不,切勿";
const OTHER_WORDS: &str = "owner,test,validation,command,commit,push,github,pr";
const OTHER_SIGNS: &str = "必須,務必,一律,紅線";

pub(super) struct Digest {
    /// The numbers of its lines, in order.
    pub(super) lines: Vec<usize>,
    pub(super) size: usize,
    /// How many candidates did not fit.
    pub(super) omitted: usize,
}

/// A line that looks like policy, with the line of prose before it.
struct DigestLine {
    lines: Vec<usize>,
    /// With a line end after each line.
    size: usize,
    is_urgent: bool,
}

impl Digest {
    pub(super) fn new(text: &str, budget: usize) -> Self {
        let candidates = candidates(text);
        let urgent = candidates.iter().filter(|candidate| candidate.is_urgent);
        let others = candidates.iter().filter(|candidate| !candidate.is_urgent);
        let (mut lines, mut used, mut omitted) = (Vec::new(), 0, 0);
        for candidate in urgent.chain(others) {
            if used + candidate.size <= budget + 1 {
                used += candidate.size;
                lines.extend(&candidate.lines);
            } else {
                omitted += 1;
            }
        }
        text::order::by(&mut lines, Ord::cmp);
        Self { lines, size: used.saturating_sub(1), omitted }
    }
}

fn candidates(text: &str) -> Vec<DigestLine> {
    let mut found = Vec::new();
    let mut prose = None;
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let size = length(&line).min(LONGEST_LINE) + 1;
        let before = prose.take();
        if line.is_empty() || line.starts_with("```") || line.starts_with("~~~") {
            continue;
        }
        let is_clipped = length(&line) > LONGEST_LINE;
        let line = head(&line, LONGEST_LINE - usize::from(is_clipped)).to_ascii_lowercase();
        let is_urgent = mentions(&line, URGENT_WORDS, URGENT_SIGNS);
        if is_urgent || is_heading_or_item(&line) || mentions(&line, OTHER_WORDS, OTHER_SIGNS) {
            let (lines, sizes): (_, Vec<usize>) = before.into_iter().chain([(number, size)]).unzip();
            found.push(DigestLine { lines, size: sizes.iter().sum(), is_urgent });
        } else {
            prose = Some((number, size));
        }
    }
    found
}

fn is_heading_or_item(line: &str) -> bool {
    let Some((marker, _)) = line.split_once(' ') else { return false };
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    "######".starts_with(marker)
        || matches!(marker, "-" | "*" | "+")
        || marker.strip_suffix(['.', ')']).is_some_and(is_number)
}

fn mentions(line: &str, words: &str, signs: &str) -> bool {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let stands_alone = |(at, word): (usize, &str)| {
        !line[..at].ends_with(is_word) && !line[at + word.len()..].starts_with(is_word)
    };
    words.split(',').any(|word| line.match_indices(word).any(stands_alone))
        || signs.split(',').any(|sign| line.contains(sign))
}
