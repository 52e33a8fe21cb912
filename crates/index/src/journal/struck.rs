//! Keeps struck words out, wherever a line's quotation happens to start and end.
//!
//! A strike is only the fingerprint of a line, and releases differ in how much of a message a line quotes. So an
//! item is tested for each run of clauses in it, and for the runs that it overlaps.

use std::collections::{BTreeMap, BTreeSet};

use text::{fingerprint, split};

use crate::ledger::{Item, ItemKind, Ledger};

/// A line that was cut short in the middle of a clause had at least this many bytes.
const CLIPPED_BYTES: usize = 48;

impl Ledger {
    /// Takes back each strike whose words the owner has since said again. One that has no time yet is
    /// given `now`.
    pub(crate) fn revive(&self, struck: &mut BTreeSet<u64>, times: &mut BTreeMap<u64, i64>, now: i64) {
        times.retain(|line, _| struck.contains(line));
        struck.iter().for_each(|&line| _ = times.entry(line).or_insert(now));
        let Some(&earliest) = times.values().min() else { return };
        let said = |item: &Item| item.time.map_or(i64::MIN, |time| time - self.utc_offset_ms);
        for item in self.items.iter().filter(|item| item.by.is_none() && said(item) > earliest) {
            let mut lines = vec![fingerprint(&item.text)];
            match item.kind {
                ItemKind::Rule(_) => {
                    lines.extend(struck_run(&item.text, struck).map(fingerprint));
                    lines.extend(&item.overlaps);
                }
                // Words that hold more, or that ask, may only speak of the line.
                ItemKind::Anchor if !item.text.ends_with(['?', '？']) => {}
                _ => continue,
            }
            for line in lines.iter().filter(|line| times.get(line).is_some_and(|&time| time < said(item))) {
                struck.remove(line);
            }
        }
    }

    /// Takes out what was struck. An anchor loses only the struck words.
    pub(crate) fn remove_struck(&mut self, struck: &BTreeSet<u64>) {
        if struck.is_empty() {
            return;
        }
        let is_quoted = |item: &Item| item.at > 0 && !matches!(item.kind, ItemKind::File(_));
        let is_hit = |item: &Item| {
            struck.contains(&fingerprint(&item.text))
                || item.overlaps.iter().any(|other| struck.contains(other))
                || (is_quoted(item) && struck_run(&item.text, struck).is_some())
        };
        for anchor in self.items.iter_mut().filter(|item| item.kind == ItemKind::Anchor && item.at > 0) {
            while let Some(run) = struck_run(&anchor.text, struck) {
                anchor.text = anchor.text.replacen(run, "…", 1);
            }
        }
        self.items.remove(|item| item.at > 0 && (is_hit(item) || !item.text.contains(char::is_alphanumeric)));
        self.aim.take_if(|aim| is_hit(&aim.request));
    }
}

/// The first run of clauses in a text that was struck.
fn struck_run<'a>(text: &'a str, struck: &BTreeSet<u64>) -> Option<&'a str> {
    let clauses: Vec<&str> = split::sentences(text)
        .into_iter()
        .flat_map(|sentence| sentence.split('→'))
        .flat_map(split::clauses)
        .collect();
    clauses.iter().enumerate().find_map(|(index, first)| {
        let rest = split::stretch(text, first, clauses[clauses.len() - 1]);
        let whole = clauses[index..].iter().map(|last| split::stretch(text, first, last));
        let clipped =
            rest.match_indices(' ').filter(|(at, _)| *at >= CLIPPED_BYTES).map(|(at, _)| &rest[..at]);
        whole
            .chain(clipped)
            .find(|run| run.contains(char::is_alphanumeric) && struck.contains(&fingerprint(run)))
    })
}
