//! What the agent is told of the index and of our tools. It never changes, since it precedes the whole history.

use std::sync::LazyLock;

use text::tokens::estimate;

const PROMPT: &str = include_str!("../../../plugin-manifest/system-prompt.md").trim_ascii_end();
const TOOLS_PROMPT: &str = include_str!("../../../plugin-manifest/system-prompt-tools.md").trim_ascii_end();
const TOOLS: &str = include_str!("../../../plugin-manifest/tools.json");

/// Our addition to the system prompt.
pub(crate) fn text(has_tools: bool) -> String {
    if has_tools { [PROMPT, TOOLS_PROMPT].join(" ") } else { PROMPT.to_owned() }
}

/// What that and the tools add to every request.
pub fn tokens() -> u32 {
    static TOKENS: LazyLock<u32> = LazyLock::new(|| estimate(&text(true)) + estimate(&text::one_line(TOOLS)));
    *TOKENS
}
