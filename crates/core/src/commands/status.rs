//! `status`: how a session stands, in a few lines.

use serde::Serialize;
use text::{grouped, tokens};

use super::{Report, compatibility};
use crate::engine::audience::Place;
use crate::engine::guard::Alerts;
use crate::engine::indexes::Indexes;
use crate::engine::scope::Scope;
use crate::engine::session::Session;
use crate::engine::settings::Profile;
use crate::protocol::{ArchiveQuery, Flow, Io};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Status<'a> {
    session: &'a str,
    profile: Profile,
    history_tokens: u32,
    ceiling: u32,
    index_tokens: u32,
    /// How many items the budget leaves out of the index.
    omitted: u32,
    cuts: u32,
    tokens_cut: u64,
    last_trigger: Option<&'static str>,
    last_trigger_at: Option<i64>,
    project: Option<&'a str>,
    archive_bytes: Option<f64>,
    warnings: Vec<String>,
}

pub(super) fn report(io: &mut Io, scope: &Scope) -> Flow<Report> {
    let config = io.config()?;
    let boundaries = compatibility::boundaries(io)?;
    let session = Session::load(io, scope)?;
    let archive = scope.archive(io, ArchiveQuery::Size)?;
    let indexes = Indexes::open(io, scope, &session)?;
    let index = indexes.session_index(&indexes.ledger(), scope.brief(None));
    let project = indexes.project.as_ref().map(|(_, opened)| opened);
    let alerts = if scope.is_owners_chat(&session) { Alerts::load(io, scope)? } else { Alerts::default() };
    let has_no_owner =
        session.voices.guests && !session.voices.owner && Place::of(scope.key()) == Place::Home;
    let warnings = [
        compatibility::slot(&config).and_then(Result::err),
        compatibility::release(&config).and_then(Result::err),
        boundaries.err(),
        archive.as_ref().err().map(|reason| format!("The archive can't be opened: {reason}")),
        scope.host.fault.as_ref().map(|fault| format!("Last fault: {fault}")),
        indexes.journal_fault.clone(),
        project.and_then(|opened| opened.damage.first()).map(|damage| format!("Damaged: {damage}")),
        has_no_owner.then(|| {
            "Nobody here counts as the owner, so no rule is kept. Set commands.ownerAllowFrom.".to_owned()
        }),
    ];
    let status = Status {
        session: scope.key(),
        profile: scope.settings.profile,
        history_tokens: session.meter.history,
        ceiling: scope.settings.ceiling,
        index_tokens: tokens::estimate(&index.to_string()),
        omitted: index.omitted.iter().filter_map(|field| field.value.parse::<u32>().ok()).sum(),
        cuts: session.meter.totals.cuts,
        tokens_cut: session.meter.totals.tokens_cut,
        last_trigger: session.last_trigger.map(|(trigger, _)| trigger.name()),
        last_trigger_at: session.last_trigger.map(|(_, time)| time),
        project: project.map(|opened| opened.name.as_str()),
        archive_bytes: archive.ok().map(|archive| archive.bytes),
        warnings: warnings.into_iter().flatten().chain(alerts.texts().map(str::to_owned)).collect(),
    };
    Ok(Report::new(status.render(scope), &status))
}

impl Status<'_> {
    fn render(&self, scope: &Scope) -> String {
        let trigger = self
            .last_trigger
            .zip(self.last_trigger_at)
            .map(|(name, time)| format!("{name}, {}", ago(scope.host.now - time)));
        let mut lines = vec![
            format!(
                "History: {} tokens, cut by {} at the latest",
                grouped(self.history_tokens),
                grouped(self.ceiling)
            ),
            format!(
                "Saved: {} tokens in {} cut{}",
                grouped(self.tokens_cut),
                self.cuts,
                if self.cuts == 1 { "" } else { "s" }
            ),
            format!("Index: {} tokens, {} items left to recall", grouped(self.index_tokens), self.omitted),
            format!("Last trigger: {}", trigger.as_deref().unwrap_or("none yet")),
        ];
        lines.extend(self.project.map(|name| format!("Project: {name}")));
        lines.extend(
            self.archive_bytes.map(|bytes| {
                format!("Archive: {:.1} of {} MB", bytes / 1e6, scope.settings.archive_megabytes)
            }),
        );
        lines.extend(self.warnings.iter().map(|warning| format!("⚠ {warning}")));
        lines.join("\n")
    }
}

fn ago(milliseconds: i64) -> String {
    match milliseconds / 60_000 {
        ..1 => "just now".to_owned(),
        minutes @ 1..120 => format!("{minutes} min ago"),
        minutes @ 120..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
