//! Short notices of files that near or cross a limit.

use serde::Serialize;
use text::grouped;

use crate::host::Injected;
use crate::limits::Limits;

/// A limit that is nearly reached, or crossed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LimitWarning {
    /// The file's name, or `total`. With `is_over`, it tells a new warning from one whose figures have moved.
    pub subject: String,
    /// Whether the limit is crossed.
    pub is_over: bool,
    /// One sentence, which quotes nothing from the file.
    pub text: String,
}

/// A warning for each file, and for the total, that has reached nine tenths of its limit.
pub fn warnings(files: &[Injected], limits: Limits) -> Vec<LimitWarning> {
    let present = files.iter().filter(|file| file.content.is_some());
    let each = present
        .map(|file| warning(&file.name, &format!("{} has", file.name), file.size(), limits.of(&file.name)));
    let total = files.iter().map(|file| file.size().min(limits.of(&file.name))).sum();
    each.chain([warning("total", "Together the bootstrap files have", total, limits.total)])
        .flatten()
        .collect()
}

pub(crate) fn is_near(size: usize, limit: usize) -> bool {
    size >= limit - limit / 10
}

fn warning(subject: &str, opening: &str, size: usize, limit: usize) -> Option<LimitWarning> {
    let is_over = size > limit;
    let (relation, result) =
        if is_over { ("over", ", so the model is not shown all of it") } else { ("near", "") };
    let text = format!(
        "{opening} {} characters, {relation} the limit of {}{result}.",
        grouped(size),
        grouped(limit)
    );
    is_near(size, limit).then(|| LimitWarning { subject: subject.to_owned(), is_over, text })
}
