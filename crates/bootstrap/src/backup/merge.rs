//! Carries the edits that were made to a slimmed file over to its old text.
//!
//! A usual three-way merge would refuse the commonest case: lines added just where a section was taken out.

use crate::diff;

/// The old text with the edits, or the number of the first edited line that stands in place of one of the slim's own.
pub(super) fn merge(old: &str, slimmed: &str, edited: &str) -> Result<String, usize> {
    let [old, slimmed, edited] = [old, slimmed, edited].map(diff::lines);
    // For each line of the slimmed file, where the old one has it.
    let mut places = vec![None; slimmed.len()];
    for (kept, other) in unchanged(&slimmed, &old) {
        places[kept] = Some(other);
    }

    let (mut is_dropped, mut inserted) = (vec![false; old.len()], vec![Vec::new(); old.len() + 1]);
    let (mut from, mut new_from) = (0, 0);
    for (to, new_to) in unchanged(&slimmed, &edited).chain([(slimmed.len(), edited.len())]) {
        let (gone, new) = (from..to, &edited[new_from..new_to]);
        let is_ours = |line: usize| places[line].is_none() && !slimmed[line].trim().is_empty();
        if gone.clone().any(is_ours) && new.iter().any(|line| !line.trim().is_empty()) {
            return Err(new_from + 1);
        }
        gone.clone().filter_map(|line| places[line]).for_each(|line| is_dropped[line] = true);
        if let Some(first) = new.iter().find(|line| !line.trim().is_empty()).or(new.first()) {
            // What goes on from the line above stays with it. Anything else follows the text that comes back.
            let above = from
                .checked_sub(1)
                .filter(|&above| !first.starts_with('#') && !slimmed[above].trim().is_empty());
            let replaced = gone.clone().find_map(|line| places[line]);
            let place = replaced
                .or_else(|| Some(places[above?]? + 1))
                .or_else(|| places[to..].iter().find_map(|&place| place));
            inserted[place.unwrap_or(old.len())].extend(new);
        }
        (from, new_from) = (to + 1, new_to + 1);
    }

    let newline = if old.first().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" };
    let mut merged = String::new();
    for (index, new) in inserted.iter().enumerate() {
        for line in new.iter().chain(old.get(index).filter(|_| !is_dropped[index])) {
            merged.extend([if merged.is_empty() || merged.ends_with('\n') { "" } else { newline }, line]);
        }
    }
    Ok(merged)
}

/// The positions of the lines that both have, whatever their ends.
fn unchanged(one: &[&str], other: &[&str]) -> impl Iterator<Item = (usize, usize)> {
    let [one, other] = [one, other]
        .map(|lines| Vec::from_iter(lines.iter().map(|line| line.trim_end_matches(['\r', '\n']))));
    let edits = diff::edits(&one, &other).into_iter().filter(|edit| edit.tag() == similar::DiffTag::Equal);
    edits.flat_map(|same| same.old_range().zip(same.new_range()))
}
