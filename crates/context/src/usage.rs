//! A session's size at each turn and its cost so far, beside what the stock engine would have made of it.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Message, Origin, Stop};

use crate::bill::Bill;
use crate::meter::Meter;
use crate::prices::Prices;
use crate::stock::Stock;

/// The record is read in every turn, so it is kept short.
const MAX_TURNS: usize = 300;

/// The start of a turn: its prompt's number and time, the tokens of our history and of stock's, and whether a cut has
/// come since the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TurnSize(pub u32, pub Option<i64>, pub u32, pub u32, pub bool);

/// What a cut took out of the history.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Removal {
    /// When it was made.
    pub time: Option<i64>,
    /// The history's tokens before it.
    pub before: u32,
    /// And after.
    pub after: u32,
    /// The numbers of the prompts whose exchanges went.
    pub prompts: Vec<u32>,
}

/// Input costs in plain tokens.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Costs {
    /// With the plugin, its own prompt and tools included.
    pub plugin: u64,
    /// Without it.
    pub stock: u64,
}

/// On what terms requests are made.
pub struct Terms<'a> {
    /// The model's window.
    pub window: u32,
    /// The tokens of our prompt and tools.
    pub own_tokens: u32,
    /// The prices of the model in use.
    pub prices: &'a dyn Fn() -> Prices,
}

/// All that is kept of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// The latest turns.
    pub turns: Vec<TurnSize>,
    /// The latest cut of ours.
    pub last_cut: Option<Removal>,
    /// How many of the last turns are still in the history.
    shown: usize,
    has_cut: bool,
    bill: Bill,
    stock: Stock,
}

impl Usage {
    /// Takes in the entry that has brought a history of `before` tokens to the meter's. `number` is the last message's.
    pub fn fold(&mut self, entry: &Entry, number: u32, before: u32, meter: &Meter, terms: &Terms) {
        let fixed = meter.fixed().max(terms.own_tokens);
        let stock_fixed = fixed - terms.own_tokens;
        match &entry.kind {
            Kind::Message(Message::User(user))
                if !matches!(user.origin, Origin::Command | Origin::Heartbeat) =>
            {
                self.turns.drain(..self.turns.len().saturating_sub(MAX_TURNS - 1));
                self.turns.push(TurnSize(number, entry.time, before, self.stock.history, self.has_cut));
                (self.shown, self.has_cut) = ((self.shown + 1).min(MAX_TURNS), false);
            }
            Kind::Message(Message::Assistant(assistant)) if assistant.stop != Stop::Injected => {
                let prices = (terms.prices)();
                self.bill.request(fixed.saturating_add(before), entry.time, prices);
                self.stock.request(stock_fixed, terms.window, entry.time, prices);
            }
            Kind::Compaction(_) | Kind::Reset(_) => {
                self.bill.rewrite_from(fixed);
                match &meter.mark {
                    Some(mark) => self.cut(entry.time, before, mark.history, mark.kept_since()),
                    None => {
                        self.stock.restart(meter.history, stock_fixed);
                        self.shown = 0;
                    }
                }
                return;
            }
            _ => {}
        }
        self.stock.history = self.stock.history.saturating_add(meter.history.saturating_sub(before));
    }

    fn cut(&mut self, time: Option<i64>, before: u32, after: u32, kept_since: Option<i64>) {
        let shown = self.turns[self.turns.len() - self.shown..].iter();
        let prompts: Vec<u32> = shown.take_while(|turn| turn.1 < kept_since).map(|turn| turn.0).collect();
        (self.shown, self.has_cut) = (self.shown - prompts.len(), true);
        self.last_cut = Some(Removal { time, before, after, prompts });
    }

    /// What has been spent, and what would have been.
    pub fn costs(&self) -> Costs {
        Costs { plugin: self.bill.cost(), stock: self.stock.bill.cost() }
    }
}
