//! What a provider charges for its prompt cache, and how long it keeps one.

use transcript::Tariff;

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
/// Providers that run on the owner's machine. A second server of a kind has an id of the owner's choosing, which by
/// custom starts the same: `ollama-remote`.
const LOCAL_PROVIDERS: &[&str] =
    &["ollama", "lmstudio", "llama-cpp", "llamacpp", "llmman", "vllm", "sglang", "ds4", "mlx", "local"];

/// The terms of a prompt cache. Prices are in plain tokens.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prices {
    /// A token that is read from the cache.
    pub read: f32,
    /// One that is not, and so is written to it.
    pub write: f32,
    /// How long a cache that is not used is kept.
    pub lifetime_ms: i64,
}

/// The host's setting `cacheRetention`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Retention {
    /// No cache is asked for.
    None,
    /// The provider's usual one.
    Short,
    /// Its longest.
    Long,
}

impl Prices {
    /// Those of most models, and of one that we know nothing about.
    pub const USUAL: Self = Self::new(0.1, 1.25, 5 * MINUTE);

    const fn new(read: f32, write: f32, lifetime_ms: i64) -> Self {
        Self { read, write, lifetime_ms }
    }

    /// Those that a user gives, if they make sense.
    pub fn checked(read: f64, write: f64, minutes: f64) -> Option<Self> {
        let is_sound = 1e-6 < read && read <= write && write < 1e6 && minutes >= 0.0;
        is_sound.then(|| Self::new(read as f32, write as f32, (minutes * MINUTE as f64) as i64))
    }

    /// The prices are the host's, where it has reckoned any. It has none for a subscription, and no lifetimes.
    pub fn of(tariff: &Tariff, retention: Retention) -> Self {
        let known = Self::of_family(&tariff.model.to_lowercase(), retention);
        let share = |price: Option<f32>| Some(price? / tariff.plain?).filter(|_| known.lifetime_ms > 0);
        let (read, write) = match (share(tariff.read), share(tariff.write)) {
            // A cache that has been read and never charged for is written at the plain price.
            (Some(read), None) if known.write <= Self::USUAL.write => (read, 1.0),
            // A catalogue lists the price of writing the short cache alone.
            (read, Some(write)) if known.write <= Self::USUAL.write => (read.unwrap_or(known.read), write),
            (read, _) => (read.unwrap_or(known.read), known.write),
        };
        Self { read: read.min(write), write, ..known }
    }

    /// Where a lifetime is not published, a long one is assumed: to take a warm cache for cold costs the most.
    fn of_family(model: &str, retention: Retention) -> Self {
        let is_long = retention == Retention::Long;
        let lifetime = |short, long| if is_long { long } else { short };
        let gpt = model.split_once("gpt-").and_then(|(_, rest)| rest.split('-').next()?.parse::<f32>().ok());
        match retention {
            // Nothing is billed, but a token is read far faster from the cache than it is first worked through.
            _ if is_local(model) => Self::new(0.02, 1.0, i64::MAX),
            Retention::None if model.contains("claude") => Self::new(1.0, 1.0, 0),
            Retention::Long if model.contains("claude") => Self::new(0.1, 2.0, HOUR),
            _ if gpt >= Some(5.6) => Self::new(0.1, 1.25, lifetime(10 * MINUTE, 30 * MINUTE)),
            _ if gpt.is_some() => Self::new(0.1, 1.0, lifetime(10 * MINUTE, 24 * HOUR)),
            _ if model.contains("deepseek") => Self::new(0.02, 1.0, 24 * HOUR),
            _ if model.contains("grok") => Self::new(0.2, 1.0, HOUR),
            _ if model.contains("gemini") => Self::new(0.1, 1.0, lifetime(5 * MINUTE, HOUR)),
            _ => Self { lifetime_ms: lifetime(Self::USUAL.lifetime_ms, HOUR), ..Self::USUAL },
        }
    }

    /// Whether a chat that is idle now will most likely find its cache gone.
    pub fn is_short_lived(self) -> bool {
        self.lifetime_ms <= 10 * MINUTE
    }

    /// How many requests that read a token cost as much as writing it anew does on top of that.
    pub(crate) fn reads_to_a_write(self) -> f32 {
        (self.write - self.read) / self.read
    }
}

/// Whether a model, named as `provider/model`, runs on the owner's machine.
pub fn is_local(name: &str) -> bool {
    let name = name.to_lowercase();
    let (provider, model) = name.split_once('/').unwrap_or_default();
    // Ollama and llmman also pass requests on to hosted models.
    let is_hosted =
        provider.ends_with("-cloud") || model.ends_with("cloud") || model.starts_with("llmman.provider/");
    LOCAL_PROVIDERS.iter().any(|local| provider.starts_with(local)) && !is_hosted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(model: &str, [plain, read, write]: [f32; 3], retention: Retention) -> (f32, f32, i64) {
        let [plain, read, write] = [plain, read, write].map(|price| (price > 0.0).then_some(price));
        let prices = Prices::of(&Tariff { model: model.to_owned(), plain, read, write }, retention);
        (prices.read, prices.write, prices.lifetime_ms / MINUTE)
    }

    #[test]
    fn the_hosts_prices_come_first_and_the_lifetime_follows_its_setting() {
        let (opus, opus_prices) = ("anthropic/claude-opus-5-5", [4.0, 0.2, 5.0]);
        assert_eq!(terms(opus, opus_prices, Retention::Short), (0.05, 1.25, 5));
        assert_eq!(terms(opus, opus_prices, Retention::Long), (0.05, 2.0, 60));
        assert_eq!(terms(opus, opus_prices, Retention::None), (1.0, 1.0, 0));
        assert_eq!(terms("acme/large", [2.0, 0.5, 0.0], Retention::Short), (0.25, 1.0, 5));
    }

    #[test]
    fn a_model_with_no_prices_has_those_of_its_family() {
        assert_eq!(terms("openai/gpt-5.6-luna", [0.0; 3], Retention::Long), (0.1, 1.25, 30));
        assert_eq!(terms("openai/gpt-6", [0.0; 3], Retention::Short), (0.1, 1.25, 10));
        assert_eq!(terms("openai/gpt-5.4", [0.0; 3], Retention::Long), (0.1, 1.0, 24 * 60));
        assert_eq!(terms("", [0.0; 3], Retention::Short), (0.1, 1.25, 5));
    }

    #[test]
    fn a_model_is_local_by_its_provider_unless_that_passes_it_on() {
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
