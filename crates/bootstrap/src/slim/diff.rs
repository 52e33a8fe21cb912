//! A unified diff in one pass. That is enough here, since a slim drops and adds lines and never reorders them.

use std::collections::HashMap;

const CONTEXT: usize = 3;

/// A line with its sign: a space, `-` or `+`.
type Edit<'a> = (char, &'a str);

/// `old` is absent for a new file.
pub(super) fn unified(path: &str, old: Option<&str>, new: &str) -> String {
    let from = old.map_or_else(|| "/dev/null".to_owned(), |_| format!("a/{path}"));
    let mut diff = format!("--- {from}\n+++ b/{path}\n");
    let edits = edits(old.unwrap_or_default(), new);
    let is_shown = |index: usize| {
        edits[index.saturating_sub(CONTEXT)..edits.len().min(index + CONTEXT + 1)]
            .iter()
            .any(|&(sign, _)| sign != ' ')
    };
    let (mut start, mut old_line, mut new_line) = (0, 0, 0);
    while start < edits.len() {
        let end =
            (start..edits.len()).find(|&index| is_shown(index) != is_shown(start)).unwrap_or(edits.len());
        let run = &edits[start..end];
        let [old_count, new_count] =
            ['+', '-'].map(|other| run.iter().filter(|&&(sign, _)| sign != other).count());
        if is_shown(start) {
            diff += &format!("@@ -{} +{} @@\n", span(old_line, old_count), span(new_line, new_count));
            diff.extend(run.iter().map(print));
        }
        (start, old_line, new_line) = (end, old_line + old_count, new_line + new_count);
    }
    diff
}

fn span(lines_before: usize, count: usize) -> String {
    format!("{},{count}", lines_before + usize::from(count > 0))
}

fn print(&(sign, line): &Edit) -> String {
    format!("{sign}{line}{}", if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" })
}

/// Pairs each new line with its next occurrence among the old. A blank line is paired only where it stands.
fn edits<'a>(old: &'a str, new: &'a str) -> Vec<Edit<'a>> {
    let old: Vec<&str> = old.split_inclusive('\n').collect();
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    old.iter().enumerate().for_each(|(index, line)| places.entry(line).or_default().push(index));
    let (mut edits, mut added, mut next) = (Vec::new(), Vec::new(), 0);
    for line in new.split_inclusive('\n') {
        let found =
            places.get(line).and_then(|places| places.get(places.partition_point(|&place| place < next)));
        match found.filter(|&&place| !line.trim().is_empty() || (place == next && added.is_empty())) {
            Some(&place) => {
                edits.extend(old[next..place].iter().map(|&line| ('-', line)));
                edits.append(&mut added);
                edits.push((' ', line));
                next = place + 1;
            }
            None => added.push(('+', line)),
        }
    }
    edits.extend(old[next..].iter().map(|&line| ('-', line)).chain(added));
    edits
}
