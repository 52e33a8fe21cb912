//! Where a call to the host's model would go, and whether a chat's words may go there.
//!
//! Unless a model is named, the host sends a plugin's call to the agent's primary, whatever the chat itself uses.

use locale::{Phrase, phrase};
use serde::Deserialize;

/// The only runtime whose chats reach their provider as a plugin's call does. A vendor's command line has its own
/// login, which a direct call would pass by.
const OWN_RUNTIME: &str = "openclaw-embedded";

/// What the host says of a chat's model, just before a call. Models are named as `provider/model`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Route {
    /// The model that answered the chat's last turn, a fallback included.
    pub answered: Option<String>,
    /// The model that the chat has been switched to, if it has.
    pub chosen: Option<String>,
    /// The primary of the chat's agent.
    pub primary: Option<String>,
    /// The runtime of the last turn.
    pub runtime: Option<String>,
    /// Whether the host's config and the chat's account are still those of the last turn.
    pub is_current: bool,
    /// How long no chat has had a turn.
    pub idle_ms: u32,
}

/// A model that may be called.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Destination {
    pub(crate) model: String,
    /// Whether the call must name it.
    pub(crate) is_named: bool,
}

impl Destination {
    /// Whether it runs on the owner's machine, where one request waits for another.
    pub(crate) fn is_local(&self) -> bool {
        context::is_local(&self.model)
    }
}

impl Route {
    /// That of an idle chat which uses its agent's primary.
    pub fn own(model: &str) -> Self {
        let (answered, runtime) = (Some(model.to_owned()), Some(OWN_RUNTIME.to_owned()));
        Self {
            primary: answered.clone(),
            answered,
            chosen: None,
            runtime,
            is_current: true,
            idle_ms: u32::MAX,
        }
    }

    /// The model that the owner named, or else the chat's own. The error says why neither can be reached.
    pub(crate) fn destination(&self, named: Option<&str>) -> Result<Destination, Phrase> {
        if !self.is_current {
            return Err(phrase!("the config or the account has changed since this chat's last turn"));
        }
        if let Some(model) = named {
            return Ok(Destination { model: model.to_owned(), is_named: true });
        }
        if self.runtime.as_deref() != Some(OWN_RUNTIME) {
            return Err(phrase!(
                "this chat runs under another runtime, whose login a call would pass by. Name a model in the setting editorModel"
            ));
        }
        let (Some(answered), Some(primary)) = (&self.answered, &self.primary) else {
            return Err(phrase!("the host did not say which model this chat uses"));
        };
        match [Some(answered), self.chosen.as_ref()].into_iter().flatten().find(|used| *used != primary) {
            Some(used) => Err(phrase!(
                "this chat uses {used}, and the host would send the call to {primary}. Name a model in the setting editorModel",
                used,
                primary
            )),
            None => Ok(Destination { model: primary.clone(), is_named: false }),
        }
    }
}
