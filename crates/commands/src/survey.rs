//! Reads a workspace into a snapshot.

use bootstrap::{PathContent, Snapshot, Standing};
use ports::{Files, Metadata, Result};

use crate::input::bad;

pub(super) fn survey(files: &dyn Files, folder: &str) -> Result<Snapshot> {
    let mut snapshot = Snapshot::default();
    while let wanted @ [_, ..] = &snapshot.wanted()[..] {
        for path in wanted {
            let content = look_at(files, folder, path, &mut snapshot.standing);
            snapshot.insert(path, content.unwrap_or_else(|fault| PathContent::Unreadable(fault.0)));
        }
    }
    if snapshot.exists() { Ok(snapshot) } else { Err(bad(folder, "no such folder")) }
}

fn look_at(files: &dyn Files, folder: &str, path: &str, standing: &mut Standing) -> Result<PathContent> {
    let Some(Metadata { names, link, owner, links, .. }) = files.inspect(folder, path)? else {
        return Ok(PathContent::Missing);
    };
    standing.user_owned.extend((owner != 0).then(|| path.to_owned()));
    if let Some(names) = names {
        return Ok(PathContent::Folder { names, link });
    }
    standing.hard_linked.extend((links > 1).then(|| path.to_owned()));
    Ok(PathContent::File { bytes: files.bytes(folder, path)?.unwrap_or_default(), link })
}
