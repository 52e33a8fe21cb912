//! A replay's history sizes, as an SVG chart.

use text::grouped;

use super::comparison::{Comparison, TurnStart};

/// The plot's edges in a picture of 760 by 320.
const LEFT: f32 = 72.0;
const RIGHT: f32 = 740.0;
const TOP: f32 = 64.0;
const BOTTOM: f32 = 284.0;
const STOCK: &str = "#9aa0a6";
const PLUGIN: &str = "#1a73e8";

/// The chart as an SVG document.
pub fn render(comparison: &Comparison) -> String {
    let turns = &comparison.turns;
    let peak = turns.iter().map(|turn| turn.stock.max(turn.plugin)).max().unwrap_or_default();
    let step = [1, 2, 5, 10, 20, 50]
        .map(|thousands| thousands * 1000)
        .into_iter()
        .find(|step| peak <= 5 * step)
        .unwrap_or(100_000);
    let top = peak.div_ceil(step).max(1) * step;
    let y = |tokens: u32| BOTTOM - (BOTTOM - TOP) * tokens as f32 / top as f32;
    let x = |turn: usize| LEFT + (RIGHT - LEFT) * turn as f32 / (turns.len().max(2) - 1) as f32;

    let grid = (0..=top).step_by(step as usize).map(|tokens| {
        let (y, label) = (y(tokens), grouped(tokens));
        format!(r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#e8eaed"/><text x="{}" y="{:.1}" text-anchor="end">{label}</text>"##, LEFT - 8.0, y + 4.0)
    });
    let area = |side: fn(&TurnStart) -> u32, colour: &str| {
        let points: Vec<String> = turns
            .iter()
            .enumerate()
            .map(|(turn, sizes)| format!("{:.1},{:.1}", x(turn), y(side(sizes))))
            .collect();
        let (points, end) = (points.join(" "), x(turns.len().max(1) - 1));
        format!(
            r#"<polygon points="{LEFT},{BOTTOM} {points} {end:.1},{BOTTOM}" fill="{colour}" opacity=".25"/><polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>"#
        )
    };
    let (stock, plugin) =
        (grouped(comparison.stock.median_history), grouped(comparison.plugin.median_history));
    let parts = [
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 320" font-family="sans-serif" font-size="12" fill="#3c4043">"##.to_owned(),
        r#"<rect width="760" height="320" fill="white"/>"#.to_owned(),
        format!(r#"<text x="{LEFT}" y="24" font-size="15" font-weight="bold">History tokens at the start of each turn</text>"#),
        format!(r##"<text x="{LEFT}" y="46" fill="#5f6368">■ stock: median {stock}</text>"##),
        format!(r#"<text x="260" y="46" fill="{PLUGIN}">■ session-index: median {plugin}, input cost {:.2} of stock</text>"#, comparison.cost_ratio),
        grid.collect::<Vec<_>>().join("\n"),
        area(|turn| turn.stock, STOCK),
        area(|turn| turn.plugin, PLUGIN),
        format!(r#"<text x="{LEFT}" y="304">turn 1</text><text x="{RIGHT}" y="304" text-anchor="end">turn {}</text>"#, turns.len()),
        "</svg>".to_owned(),
    ];
    parts.join("\n")
}
