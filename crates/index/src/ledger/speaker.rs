//! Who the owner is.

use serde::{Deserialize, Serialize};
use text::secrets;
use transcript::Sender;

use super::Item;

const NAME_TOKENS: u32 = 6;

/// Senders who count as the owner though the host does not flag them, as `(channel, id)`. An id without a
/// channel holds on all.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Owners(pub Vec<(Option<String>, String)>);

impl Owners {
    /// Whether a sender is the owner. One of whom the host says nothing is, as in a single-user set-up.
    pub fn include(&self, sender: &Sender) -> bool {
        self.vouch_for(sender) || (sender.is_owner.is_none() && sender.id.is_none())
    }

    /// Whether the host flags a sender as the owner, or its config names them.
    pub fn vouch_for(&self, sender: &Sender) -> bool {
        let is_listed = self.0.iter().any(|(channel, id)| {
            (channel.is_none() || sender.channel == *channel)
                && sender.id.as_ref().is_some_and(|sender| sender.eq_ignore_ascii_case(id))
        });
        sender.is_owner == Some(true) || is_listed
    }
}

/// Who wrote a message.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Speaker {
    #[default]
    Owner,
    Guest(String),
}

impl Speaker {
    pub(crate) fn of(sender: &Sender, owners: &Owners) -> Self {
        if owners.include(sender) {
            return Self::Owner;
        }
        // A guest picks their own name, so it must not pass for one of ours.
        let names = [&sender.name, &sender.id].into_iter().flatten();
        let name =
            names.map(|name| text::clip(&secrets::mask(name), NAME_TOKENS)).find(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| "guest".to_owned());
        let title = name.split(' ').next().unwrap_or_default();
        let is_reserved = ["owner", "cron", Item::PASTED, Item::MAYBE_PASTED, Item::AGENT, Item::SUBAGENT]
            .iter()
            .any(|reserved| title.eq_ignore_ascii_case(reserved));
        Self::Guest(if is_reserved { format!("guest {name}") } else { name })
    }

    /// The `by` field for this speaker's words.
    pub(crate) fn by(&self) -> Option<&str> {
        match self {
            Self::Owner => None,
            Self::Guest(name) => Some(name),
        }
    }
}
