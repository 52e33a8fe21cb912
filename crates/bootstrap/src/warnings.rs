//! Short notices of files that near or cross a limit.

use locale::{Phrase, phrase};
use text::grouped;

use crate::host::Injected;
use crate::limits::Limits;

const TOTAL: &str = "total";

/// A limit that is nearly reached, or crossed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LimitWarning {
    /// The file's name, or `total`. With `is_over`, it tells a new warning from one whose figures have moved.
    pub subject: String,
    /// Whether the limit is crossed.
    pub is_over: bool,
    /// One sentence, which quotes nothing from the file.
    pub text: Phrase,
}

/// A warning for each file, and for the total, that has reached nine tenths of its limit.
pub fn warnings(files: &[Injected], limits: Limits) -> Vec<LimitWarning> {
    let present = files.iter().filter(|file| file.content.is_some());
    let each = present.map(|file| warning(&file.name, file.size(), limits.of(&file.name)));
    let total = files.iter().map(|file| file.size().min(limits.of(&file.name))).sum();
    each.chain([warning(TOTAL, total, limits.total)]).flatten().collect()
}

pub(crate) fn is_near(size: usize, limit: usize) -> bool {
    size >= limit - limit / 10
}

fn warning(subject: &str, size: usize, limit: usize) -> Option<LimitWarning> {
    if !is_near(size, limit) {
        return None;
    }
    let (is_over, size, limit) = (size > limit, grouped(size), grouped(limit));
    let text = match (subject, is_over) {
        (TOTAL, false) => {
            phrase!(
                "Together the bootstrap files have {size} characters, near the limit of {limit}.",
                size,
                limit
            )
        }
        (TOTAL, true) => phrase!(
            "Together the bootstrap files have {size} characters, over the limit of {limit}, so the model is not shown all of it.",
            size,
            limit
        ),
        (file, false) => {
            phrase!("{file} has {size} characters, near the limit of {limit}.", file, size, limit)
        }
        (file, true) => phrase!(
            "{file} has {size} characters, over the limit of {limit}, so the model is not shown all of it.",
            file,
            size,
            limit
        ),
    };
    Some(LimitWarning { subject: subject.to_owned(), is_over, text })
}
