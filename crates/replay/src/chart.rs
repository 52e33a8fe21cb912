//! A replay, for a terminal.

use std::collections::BTreeMap;
use std::fmt::Display;

use text::grouped;

use super::comparison::{Comparison, TurnStart};

const BAR_WIDTH: u32 = 40;
const COLUMNS: usize = 64;
const ROWS: u32 = 12;

/// The comparison as text for a terminal.
pub fn render(comparison: &Comparison) -> String {
    let Comparison { stock, plugin, .. } = comparison;
    let row = |label: &str, stock: u64, plugin: u64| {
        format!("{label:<26}{:>12}{:>12}", grouped(stock), grouped(plugin))
    };
    let sections = [
        format!(
            "What fills the session ({} messages)\n{}",
            grouped(comparison.messages as u64),
            roles(&comparison.roles)
        ),
        format!(
            "History at the start of each turn   ░ stock   █ with the plugin\n{}",
            histories(&comparison.turns)
        ),
        format!("Triggers: {}\nCuts: {}", counts(&comparison.triggers), counts(&comparison.cuts)),
        [
            format!("{:26}{:>12}{:>12}", "", "stock", "plugin"),
            row("Median history, tokens", stock.median_history.into(), plugin.median_history.into()),
            row("Input cost, cache-priced", stock.cost, plugin.cost),
            format!(
                "The plugin costs {:.2} of stock, with {} files read again after a cut.",
                comparison.cost_ratio, comparison.rereads
            ),
        ]
        .join("\n"),
    ];
    let editor = comparison.editor.as_ref().map(|editor| {
        format!(
            "\nThat includes the editor: {} calls, {} tokens in and {} out; {} lines accepted, {} dropped.",
            editor.calls,
            grouped(editor.input_tokens),
            grouped(editor.output_tokens),
            editor.accepted,
            editor.dropped
        )
    });
    sections.join("\n\n") + &editor.unwrap_or_default()
}

fn roles(roles: &BTreeMap<&str, u32>) -> String {
    let total = roles.values().map(|&tokens| u64::from(tokens)).sum::<u64>().max(1);
    let mut roles: Vec<_> = roles.iter().collect();
    text::order::by_key(&mut roles, |&(_, tokens)| std::cmp::Reverse(tokens));
    let lines = roles.into_iter().map(|(role, &tokens)| {
        let share = |whole: u32| (u64::from(tokens) * u64::from(whole) + total / 2) / total;
        format!(
            "  {role:<15}{:>10} {:>3}% {}",
            grouped(tokens),
            share(100),
            "█".repeat(share(BAR_WIDTH) as usize)
        )
        .trim_end()
        .to_owned()
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A column for each turn, or for the peak of several.
fn histories(turns: &[TurnStart]) -> String {
    let peak =
        |turns: &[TurnStart], side: fn(&TurnStart) -> u32| turns.iter().map(side).max().unwrap_or_default();
    let columns = turns.chunks(turns.len().div_ceil(COLUMNS).max(1));
    let columns: Vec<(u32, u32)> =
        columns.map(|turns| (peak(turns, |turn| turn.stock), peak(turns, |turn| turn.plugin))).collect();
    let top = peak(turns, |turn| turn.stock.max(turn.plugin)).max(ROWS);
    let lines = (0..ROWS).rev().map(|row| {
        let level = (2 * row + 1) * (top / (2 * ROWS));
        let cells = columns.iter().map(|&(stock, plugin)| match () {
            () if plugin > level => '█',
            () if row == 0 && plugin > 0 => '▄',
            () if stock > level => '░',
            () => ' ',
        });
        let label = if row % 4 == 3 {
            grouped(u64::from(top) * u64::from(row + 1) / u64::from(ROWS))
        } else {
            String::new()
        };
        format!("{label:>9} │{}", cells.collect::<String>()).trim_end().to_owned()
    });
    let axis = format!("{:>9} └{} {} turns", 0, "─".repeat(columns.len()), turns.len());
    lines.chain([axis]).collect::<Vec<_>>().join("\n")
}

fn counts(counts: &BTreeMap<impl Display, u32>) -> String {
    let listed: Vec<String> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
    if listed.is_empty() { "none".to_owned() } else { listed.join(", ") }
}
