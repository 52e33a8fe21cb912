//! Plays a recorded session through the engine's own policy, beside a model of the stock engine.
//!
//! The agent's messages are taken as recorded. The one thing that it is assumed to do differently is to read a
//! file again before editing it, if a cut took the file's content away.

mod bill;
pub(crate) mod chart;
mod plugin;
pub(crate) mod svg;

use std::collections::BTreeMap;

use serde::Serialize;
use transcript::{Block, Entry, Kind, Message, Origin, Stop};

use self::bill::Bill;
use self::plugin::Plugin;
use crate::engine::settings::{Profile, Settings};
use crate::engine::{size, tail};

/// The system prompt and tools of a stock install.
const FIXED_TOKENS: u32 = 12_000;
/// The stock engine compacts when a request nears this size, to a summary and the recent history.
const STOCK_LIMIT: u32 = 170_000;
const STOCK_AFTER: u32 = 22_000;

/// What a replay found.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Replay {
    pub(crate) profile: Profile,
    pub(crate) messages: usize,
    /// The tokens of each kind of content.
    pub(crate) roles: BTreeMap<&'static str, u32>,
    pub(crate) turns: Vec<TurnStart>,
    /// How often each trigger fired, and how many cuts each reason led to.
    pub(crate) triggers: BTreeMap<&'static str, u32>,
    pub(crate) cuts: BTreeMap<&'static str, u32>,
    /// Edits to a file whose content had been cut, each charged as a read.
    pub(crate) rereads: u32,
    pub(crate) stock: Side,
    pub(crate) plugin: Side,
    /// The plugin's input cost over stock's.
    pub(crate) cost_ratio: f64,
}

/// The history's tokens at the start of a turn.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct TurnStart {
    pub(crate) stock: u32,
    pub(crate) plugin: u32,
}

/// One engine's totals.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Side {
    pub(crate) median_history: u32,
    /// Input, priced in plain tokens.
    pub(crate) cost: u64,
}

/// Replays a live branch. The boundaries that it holds are ignored: each engine makes its own.
pub(crate) fn run(mut branch: Vec<Entry>, profile: Profile) -> Replay {
    branch.retain(|entry| matches!(entry.kind, Kind::Message(_) | Kind::Reset(_)));
    let settings = Settings::from(profile);
    let mut plugin = Plugin::new(&settings);
    let (mut stock, mut stock_bill) = (0, Bill::new(FIXED_TOKENS));
    let (mut roles, mut turns) = (BTreeMap::new(), Vec::new());

    for entry in &branch {
        match tail::message(entry) {
            Some(Message::User(user)) if user.origin != Origin::Command => {
                plugin.between_turns(entry);
                turns.push(TurnStart { stock, plugin: plugin.history() });
            }
            Some(Message::Assistant(assistant)) if assistant.stop != Stop::Injected => {
                if FIXED_TOKENS + stock > STOCK_LIMIT {
                    stock = STOCK_AFTER;
                    stock_bill.rewrite();
                    plugin.stock_compacted();
                }
                stock_bill.request(stock, entry);
            }
            None => {
                stock = 0;
                stock_bill.rewrite();
                plugin.stock_compacted();
            }
            _ => {}
        }
        for (role, tokens) in tail::message(entry).into_iter().flat_map(by_role) {
            *roles.entry(role).or_default() += tokens;
            stock += tokens;
        }
        plugin.take(entry.clone());
    }
    plugin.count_triggers();

    let side = |history: fn(&TurnStart) -> u32, cost: f64| {
        let mut sizes: Vec<u32> = turns.iter().map(history).collect();
        sizes.sort();
        Side { median_history: sizes.get(sizes.len() / 2).copied().unwrap_or_default(), cost: cost as u64 }
    };
    Replay {
        profile,
        messages: branch.iter().filter_map(tail::message).count(),
        roles,
        stock: side(|turn| turn.stock, stock_bill.cost),
        plugin: side(|turn| turn.plugin, plugin.bill.cost),
        cost_ratio: (1000.0 * plugin.bill.cost / stock_bill.cost.max(1.0)).round() / 1000.0,
        turns,
        triggers: plugin.triggers,
        cuts: plugin.cuts,
        rereads: plugin.rereads,
    }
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
