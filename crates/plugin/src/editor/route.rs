//! Where a call to the host's model would go, and whether a chat's words may go there.
//!
//! Unless a model is named, the host sends a plugin's call to the agent's primary, whatever the chat itself uses.

use serde::Deserialize;

/// The only runtime whose chats reach their provider as a plugin's call does. A vendor's command line has its own
/// login, which a direct call would pass by.
const OWN_RUNTIME: &str = "openclaw-embedded";
/// Providers that run on the owner's machine, where one request waits for another. A second server of a kind has
/// an id of the owner's choosing, which by custom starts the same: `ollama-remote`.
const LOCAL_PROVIDERS: &[&str] =
    &["ollama", "lmstudio", "llama-cpp", "llamacpp", "llmman", "vllm", "sglang", "ds4", "mlx", "local"];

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
    pub(crate) fn is_local(&self) -> bool {
        let name = self.model.to_lowercase();
        let (provider, model) = name.split_once('/').unwrap_or_default();
        // Ollama and llmman also pass requests on to hosted models.
        let is_hosted =
            provider.ends_with("-cloud") || model.ends_with("cloud") || model.starts_with("llmman.provider/");
        LOCAL_PROVIDERS.iter().any(|local| provider.starts_with(local)) && !is_hosted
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
    pub(crate) fn destination(&self, named: Option<&str>) -> Result<Destination, String> {
        if !self.is_current {
            return Err("the config or the account has changed since this chat's last turn".to_owned());
        }
        if let Some(model) = named {
            return Ok(Destination { model: model.to_owned(), is_named: true });
        }
        let remedy = "Name a model in the setting editorModel";
        if self.runtime.as_deref() != Some(OWN_RUNTIME) {
            return Err(format!(
                "this chat runs under another runtime, whose login a call would pass by. {remedy}"
            ));
        }
        let (Some(answered), Some(primary)) = (&self.answered, &self.primary) else {
            return Err("the host did not say which model this chat uses".to_owned());
        };
        match [Some(answered), self.chosen.as_ref()].into_iter().flatten().find(|used| *used != primary) {
            Some(used) => {
                Err(format!("this chat uses {used}, and the host would send the call to {primary}. {remedy}"))
            }
            None => Ok(Destination { model: primary.clone(), is_named: false }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Destination;

    #[test]
    fn a_model_is_local_by_its_provider_unless_that_passes_it_on() {
        let is_local = |model: &str| Destination { model: model.to_owned(), is_named: true }.is_local();
        for model in ["ollama/qwen3", "Ollama-remote/qwen3", "lmstudio/qwen/qwen3", "llmman/qwen3"] {
            assert!(is_local(model), "{model}");
        }
        for model in
            ["acme/ollama", "ollama/glm:cloud", "ollama-cloud/glm", "llmman/llmman.provider/acme/large"]
        {
            assert!(!is_local(model), "{model}");
        }
    }
}
