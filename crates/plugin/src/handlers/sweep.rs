//! The host prunes sessions and deletes agents without a word, so once a day what we keep is held against its lists.

use std::collections::HashMap;

use ports::Result;

use crate::chat::Chat;
use crate::host::{GLOBAL_KEY, Host, job_of};
use crate::store::sessions;

/// A session that spoke more lately than this is kept, whatever the lists say.
const GRACE_MS: i64 = 24 * 3_600_000;
/// So many runs of a job that the host still has are kept, for its later runs to recall.
const KEPT_RUNS: usize = 30;

/// Whether today's sweep is still to be made. It is asked for only once.
pub fn is_sweep_due(host: Host) -> Result<bool> {
    Ok(sessions::claim_sweep(&Chat::of(host)?))
}

/// Takes the keys of each configured agent's sessions, and returns those of ours that the host no longer has. A list
/// that is empty may have failed, and proves nothing.
pub fn pruned_sessions(host: Host, listed: &HashMap<String, Vec<String>>) -> Result<Vec<String>> {
    let chat = &Chat::of(host)?;
    let is_gone = |session: &Chat| {
        let Some(agent) = session.agent() else { return false };
        match listed.get(agent) {
            Some(keys) => {
                let is_it = |key: &String| {
                    key.eq_ignore_ascii_case(session.key)
                        || key == GLOBAL_KEY && session.key.ends_with(GLOBAL_KEY)
                };
                !keys.is_empty() && !keys.iter().any(is_it)
            }
            // An agent that was only taken out of the config still has something in its folder.
            None => {
                let folder = host.files.inspect(&host.facts.state_dir, &format!("agents/{agent}"));
                listed.values().any(|keys| !keys.is_empty())
                    && folder.is_ok_and(|folder| {
                        folder.and_then(|folder| folder.names).unwrap_or_default().is_empty()
                    })
            }
        }
    };
    let archive = chat.archive()?;
    let mut gone = Vec::new();
    for key in sessions::keys(chat)?.into_iter().filter(|key| is_gone(&chat.beside(key))) {
        gone.push((archive.last_time(&key)?, key));
    }
    text::order::by(&mut gone, Ord::cmp);
    let mut runs = HashMap::<&str, usize>::new();
    let mut pruned = Vec::new();
    for (time, key) in gone.iter().rev() {
        let job = job_of(key).filter(|job| job != key && !is_gone(&chat.beside(job)));
        let is_recent_run =
            job.is_some_and(|job| *runs.entry(job).and_modify(|count| *count += 1).or_default() < KEPT_RUNS);
        pruned.extend((*time < chat.now() - GRACE_MS && !is_recent_run).then(|| key.clone()));
    }
    Ok(pruned)
}

/// Drops all that we keep of one of those. A [scrub](super::scrub_archive) must follow the last.
pub fn drop_session(host: Host, key: &str) -> Result<()> {
    sessions::erase(&Chat::of(host)?.beside(key))
}
