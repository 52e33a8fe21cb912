//! Watches the bootstrap files as the host injects them.

use bootstrap::{Injected, Limits};
use serde::{Deserialize, Serialize};

use super::audience::Place;
use super::records;
use super::scope::Scope;
use crate::protocol::{Flow, Io, Outcome};

const TELL_OWNER: &str = include_str!("../../../../plugin-manifest/tell-owner.md");

/// A workspace's files that near or cross a limit.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alerts(Vec<Alert>);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Alert {
    subject: String,
    is_over: bool,
    text: String,
    /// Whether a heartbeat has been asked to pass it on.
    is_told: bool,
}

fn path(scope: &Scope) -> String {
    format!("{}/bootstrap.json", scope.workspace_folder())
}

impl Alerts {
    pub(crate) fn load(io: &mut Io, scope: &Scope) -> Flow<Self> {
        records::load(io, path(scope), false)
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|alert| alert.text.as_str())
    }
}

/// Replaces each file that the host would cut through its middle with one that is cut by sections.
pub(super) fn inject(io: &mut Io, scope: &Scope, files: &[Injected]) -> Flow<Outcome> {
    let limits = Limits::from_config(&io.config()?, scope.agent());
    // Other sessions are shown only some of the files.
    if Place::of(scope.key()) == Place::Home && !scope.is_incognito() && !files.is_empty() {
        let known = Alerts::load(io, scope)?;
        let alerts = bootstrap::warnings(files, limits).into_iter().map(|warning| {
            let earlier = known
                .0
                .iter()
                .find(|alert| alert.subject == warning.subject && alert.is_over == warning.is_over);
            if earlier.is_none() {
                io.log(&*warning.text);
            }
            Alert {
                is_told: earlier.is_some_and(|alert| alert.is_told),
                subject: warning.subject,
                is_over: warning.is_over,
                text: warning.text,
            }
        });
        let alerts = Alerts(alerts.collect());
        if alerts != known {
            records::save(io, path(scope), false, &alerts);
        }
    }
    let replacements = if scope.settings.guard { bootstrap::guard(files, limits) } else { Vec::new() };
    Ok(Outcome::Injected {
        replacements: replacements.into_iter().map(|file| (file.index, file.content)).collect(),
    })
}

/// What to add to a heartbeat's prompt: the alerts that no earlier one was asked to pass on.
pub(super) fn announce(io: &mut Io, scope: &Scope) -> Flow<Option<String>> {
    let mut alerts = Alerts::load(io, scope)?;
    let new = alerts
        .0
        .iter_mut()
        .filter_map(|alert| (!std::mem::replace(&mut alert.is_told, true)).then_some(alert.text.as_str()));
    let news = new.collect::<Vec<_>>().join(" ");
    if news.is_empty() {
        return Ok(None);
    }
    records::save(io, path(scope), false, &alerts);
    Ok(Some(format!("{} {news}", TELL_OWNER.trim_end())))
}
