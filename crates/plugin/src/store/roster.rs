//! The owner's other chats, and what they have said in a project.

use archive::Span;
use ports::Result;
use project::ProjectRef;

use super::{Progress, SessionState, choices, indexes};
use crate::chat::Chat;
use crate::host::{ChatKind, agent_of};

/// One of the owner's own chats, and a project as that chat knows it.
pub(crate) struct Member {
    pub(crate) key: String,
    pub(crate) progress: Progress,
    /// The project's shelf, if the chat has ever been in it.
    shelf: Option<u64>,
}

impl Member {
    /// Its stretches in the project, and those in others.
    pub(crate) fn spans(&self) -> (Vec<Span>, Vec<Span>) {
        let (mut inside, mut outside, mut last) = (Vec::new(), Vec::new(), u32::MAX);
        for &(first, shelf) in self.progress.stints.iter().rev().chain([&(1, 0)]) {
            let spans = if Some(shelf) == self.shelf { &mut inside } else { &mut outside };
            spans.push(Span { session: self.key.clone(), first, last });
            last = first - 1;
        }
        (inside, outside)
    }
}

/// The keys of the owner's own chats with a session's agent.
pub fn owners_chats(chat: &Chat) -> Result<Vec<String>> {
    let mut keys = chat.archive()?.sessions()?;
    keys.retain(|key| {
        let other = &chat.beside(key);
        other.agent() == chat.agent()
            && !matches!(ChatKind::of(key), ChatKind::Group | ChatKind::Run)
            && other.is_owners(&Progress::load(other).voices)
    });
    Ok(keys)
}

/// The owner's chats with a session's agent, and with each that shares its project by a hand-over.
pub(crate) fn around(chat: &Chat, project: &ProjectRef) -> Result<Vec<Member>> {
    let (agent, choices) = (chat.agent().unwrap_or_default(), choices::load(chat)?);
    let home = project.lender.as_deref().unwrap_or(agent);
    let lent = ProjectRef { lender: Some(home.to_owned()), ..*project };
    let mut members = Vec::new();
    for key in chat.archive()?.sessions()? {
        let Some(other) =
            agent_of(&key).filter(|_| !matches!(ChatKind::of(&key), ChatKind::Group | ChatKind::Run))
        else {
            continue;
        };
        let is_partner = (agent == home || choices.allows(agent, &lent))
            && (other == home || choices.allows(other, &lent));
        if other != agent && !is_partner {
            continue;
        }
        let (member, known_as) =
            (chat.beside(&key), if other == home { project.id.into() } else { lent.clone() });
        let progress = Progress::load(&member);
        if member.is_owners(&progress.voices) {
            let timeline = choices::timeline_in(&member, &choices)?;
            // One that is yet to be read again has no stints, and none of it can be placed.
            let is_placed = progress.bookmark.messages > 0 || timeline.projects().count() == 1;
            let shelf = (is_placed && timeline.projects().any(|own| *own == known_as))
                .then(|| timeline.shelf(&known_as));
            members.push(Member { key: key.clone(), progress, shelf });
        }
    }
    Ok(members)
}

/// Brings into a project what the owner's chats have said there since they last fed it.
pub fn catch_up(chat: &Chat, project: &ProjectRef) -> Result<()> {
    let known = super::projects::Projects::open_ref(chat, project)?;
    for Member { key, progress, shelf } in around(chat, project)? {
        let promoted = known.as_ref().and_then(|file| file.project.promoted(text::hash(key.as_bytes())));
        let Some(shelf) = shelf.filter(|_| promoted.unwrap_or(0) < progress.bookmark.messages) else {
            continue;
        };
        let member = &chat.beside(&key);
        if let Some(mut session) = SessionState::try_load(member) {
            session.turn_to(shelf);
            let mut indexes = indexes::open(member, &session);
            indexes.promote();
            indexes::save_project(member, &mut indexes)?;
        }
    }
    Ok(())
}

/// Takes out of the projects that a session has fed what a rewind has taken out of the session. No count of its messages
/// would show [`catch_up`] that it has changed.
pub(crate) fn follow_rewind(chat: &Chat, session: &SessionState) -> Result<()> {
    for session in session.clone().in_each_project() {
        let mut indexes = indexes::open(chat, &session);
        let project = indexes.project_file.as_ref().map(|file| &file.project);
        if project.and_then(|project| project.promoted(text::hash(chat.key.as_bytes()))).is_some() {
            indexes.promote();
            indexes::save_project(chat, &mut indexes)?;
        }
    }
    Ok(())
}
