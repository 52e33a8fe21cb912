//! How an oversized tool result is shortened for the turns after its own.

use text::{grouped, tokens};

use crate::policy::Policy;

/// The tool that brings back what a stub or a shortened result stands for.
pub const RECALL_TOOL: &str = "index_recall";
/// A file is read in order to be known whole, so a read is shortened only at this many times the limit.
const READ_LEEWAY: u32 = 4;

/// A result that is too big to show whole.
pub struct Oversized {
    tokens: u32,
    limit: u32,
}

impl Oversized {
    /// Measures a tool's result.
    pub fn of(tool: &str, text: &str, policy: &Policy) -> Option<Self> {
        let limit = policy.max_result;
        let most = if tool.eq_ignore_ascii_case("read") { limit * READ_LEEWAY } else { limit };
        // No token is shorter than a byte.
        let could_be = text.len() > most as usize && tool != RECALL_TOOL;
        let tokens = could_be.then(|| tokens::estimate(text)).filter(|&tokens| tokens > most)?;
        Some(Self { tokens, limit })
    }

    /// The result's head and tail, together about a third of the limit, and where to find the rest.
    pub fn ends(&self, whole: &str, reference: &str) -> String {
        let bytes = (whole.len() as u64 * u64::from(self.limit) / u64::from(3 * self.tokens)) as usize;
        let (head, tail) = (text::head(whole, 2 * bytes / 3), text::tail(whole, bytes / 3));
        let (tokens, offset) = (grouped(self.tokens), head.len());
        let gap = format!(
            "the middle of these {tokens} tokens is archived: {RECALL_TOOL} ref={reference} offset={offset}"
        );
        format!("{head}\n[… {gap} …]\n{tail}")
    }
}
