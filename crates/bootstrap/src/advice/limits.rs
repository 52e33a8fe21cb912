//! The limits on bootstrap files. Low ones catch a file that starts to grow again.

use serde_json::Value;
use text::grouped;

use super::config::agent_key;
use super::finding::{ConfigCommand, Finding};
use crate::audit::Audit;
use crate::limits::{FILE_KEY, Limits, TOTAL_KEY};

const ADVISED: Limits = Limits { file: 8_000, total: 40_000 };

pub(super) fn check(config: &Value, agent: Option<&str>, audit: &Audit) -> [Finding; 2] {
    let limits = Limits::from_config(config, agent);
    // A default that suits this agent's files might cut another's.
    let has_others = config["agents"]["entries"].as_object().is_some_and(|agents| agents.len() > 1);
    let key = |name: &str| match agent.filter(|_| has_others) {
        Some(agent) => format!("agents.entries.{agent}.{name}"),
        None => agent_key(config, agent, name).unwrap_or_else(|| format!("agents.defaults.{name}")),
    };
    let largest = audit.files.iter().map(|file| file.size).max().unwrap_or(0);
    let mut file = Check { subject: FILE_KEY, limit: limits.file, advised: ADVISED.file, size: largest }
        .finding("the largest file has", &key(FILE_KEY));
    let total = Check { subject: TOTAL_KEY, limit: limits.total, advised: ADVISED.total, size: audit.size }
        .finding("together the files have", &key(TOTAL_KEY));
    if let Some(capped) = audit.files.iter().find(|file| file.size > file.limit && file.limit < limits.file) {
        let (name, cap) = (&capped.name, grouped(capped.limit));
        let explanation =
            format!("{} {name} is over its own cap of {cap}, which no setting raises.", file.explanation);
        file = Finding { commands: file.commands, ..Finding::advice(FILE_KEY, explanation) };
    }
    [file, total]
}

struct Check {
    subject: &'static str,
    limit: usize,
    advised: usize,
    size: usize,
}

impl Check {
    fn finding(self, measured: &str, key: &str) -> Finding {
        let Self { subject, limit, advised, size } = self;
        let state = format!("It is {}, and {measured} {}", grouped(limit), grouped(size));
        let lower = grouped(advised);
        if size > limit {
            Finding::advice(subject, format!("{state}, so text is cut. Run `openclaw index slim`."))
        } else if limit <= advised {
            Finding::ok(subject, format!("{state}."))
        } else if size > advised {
            Finding::advice(
                subject,
                format!("{state}. Run `openclaw index slim`, and then lower it to {lower}."),
            )
        } else {
            Finding::advice(
                subject,
                format!("{state}. At {lower}, growth is caught before it slows every reply."),
            )
            .with(ConfigCommand::set(key, advised.into()))
        }
    }
}
