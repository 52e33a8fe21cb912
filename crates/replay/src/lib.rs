//! Plays a recorded session through the plugin's own handlers, beside a model of the stock engine.
//!
//! The agent's messages are taken as recorded. The one thing that it is assumed to do differently is to read a
//! file again before editing it, if a cut took the file's content away.

pub mod chart;
mod comparison;
mod editor;
mod files;
mod ours;
pub mod svg;

use std::collections::BTreeMap;

use context::{Prices, Stock};
use transcript::{Block, Entry, Kind, Message, Origin, Stop, size};

pub use self::comparison::Comparison;
use self::comparison::{Side, TurnStart};
pub use self::editor::Model;
use self::ours::{FIXED_TOKENS, Plugin, WINDOW};
use plugin::Simulation;
use plugin::host::Profile;
use ports::Result;

/// Replays a live branch. The boundaries that it holds are ignored: each engine makes its own. `progress` is told
/// what percentage is done. Returns the gateway too, as the replay has left it.
pub fn run(
    mut branch: Vec<Entry>,
    profile: Profile,
    prices: Prices,
    model: Option<Model>,
    progress: &dyn Fn(usize),
) -> Result<(Comparison, Simulation<'static>)> {
    branch.retain(|entry| matches!(entry.kind, Kind::Message(_) | Kind::Reset(_)));
    let messages = branch.iter().filter_map(Entry::message).count();
    let (mut stock, mut plugin) = (Stock::default(), Plugin::new(profile, prices, model));
    let (mut roles, mut turns) = (BTreeMap::new(), Vec::new());

    let entries = branch.len();
    for (done, entry) in branch.into_iter().enumerate() {
        match entry.message() {
            Some(Message::User(user)) if user.origin != Origin::Command => {
                plugin.start_turn(entry.time, user.origin == Origin::Heartbeat)?;
                let follows_cut = std::mem::take(&mut plugin.has_cut);
                turns.push(TurnStart {
                    stock: stock.history,
                    plugin: plugin.history,
                    time: entry.time,
                    follows_cut,
                });
                progress(100 * done / entries);
            }
            // Files that the stock engine has lost too are no cost of ours to read again.
            Some(Message::Assistant(assistant))
                if assistant.stop != Stop::Injected
                    && stock.request(FIXED_TOKENS, WINDOW, entry.time, prices) =>
            {
                plugin.files.clear();
            }
            None => {
                stock.restart(0, FIXED_TOKENS);
                plugin.files.clear();
            }
            _ => {}
        }
        for (role, tokens) in entry.message().into_iter().flat_map(by_role) {
            *roles.entry(role).or_default() += tokens;
            stock.history += tokens;
        }
        plugin.take(entry)?;
    }
    plugin.end_turn(None)?;
    let editor = plugin.editor.map(|editor| editor.used);
    let cost = plugin.bill.cost() + editor.as_ref().map_or(0, |editor| editor.cost);

    let side = |history: fn(&TurnStart) -> u32, cost: u64| {
        let mut sizes: Vec<u32> = turns.iter().map(history).collect();
        text::order::by(&mut sizes, Ord::cmp);
        Side { median_history: sizes.get(sizes.len() / 2).copied().unwrap_or_default(), cost }
    };
    let comparison = Comparison {
        profile,
        messages,
        roles,
        stock: side(|turn| turn.stock, stock.bill.cost()),
        plugin: side(|turn| turn.plugin, cost),
        cost_ratio: (1000.0 * cost as f64 / stock.bill.cost().max(1) as f64).round() / 1000.0,
        turns,
        editor,
        triggers: plugin.triggers,
        cuts: plugin.cuts,
        rereads: plugin.rereads,
    };
    Ok((comparison, plugin.gateway))
}

fn by_role(message: &Message) -> Vec<(&'static str, u32)> {
    let role = |block: &Block| match block {
        Block::Thinking(_) => "thinking",
        Block::Call(_) => "tool arguments",
        Block::Text(_) | Block::Other => "agent",
    };
    match message {
        Message::Assistant(assistant) if assistant.stop != Stop::Injected => assistant
            .blocks
            .iter()
            .map(|block| (role(block), size::of_block(block)))
            .chain([("agent", size::FRAME)])
            .collect(),
        Message::User(_) => vec![("user", size::of(message))],
        _ => vec![("tool output", size::of(message))],
    }
}
