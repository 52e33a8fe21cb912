//! ARTIFACTS: the files that were worked on, from arguments, patches and shell commands.

use std::cell::LazyCell;

use text::secrets;
use text::shell::ShellCommand;
use text::terms::Terms;
use transcript::tools::{Call, comparable, is_skill};

use crate::ledger::{FileStatus, Item, ItemKind, Items, worth};

const PATCH_HEADERS: &[(&str, FileStatus)] = &[
    ("*** Add File: ", FileStatus::Written),
    ("*** Update File: ", FileStatus::Edited),
    ("*** Move to: ", FileStatus::Written),
    ("*** Delete File: ", FileStatus::Deleted),
    ("+++ b/", FileStatus::Edited),
];

const ROLES: &[(&str, &[&str])] = &[
    ("doc", &["md", "txt", "pdf", "doc", "docx", "odt", "rst", "tex", "typ", "epub", "eml", "pptx"]),
    ("data", &["csv", "tsv", "xlsx", "xls", "json", "jsonl", "xml", "sql", "db", "sqlite", "ics"]),
    ("config", &["toml", "yaml", "yml", "ini", "env", "conf", "cfg", "lock"]),
    ("media", &["png", "jpg", "jpeg", "gif", "svg", "webp", "heic", "mp3", "mp4", "ogg", "wav"]),
    ("log", &["log"]),
    (
        "code",
        &[
            "rs", "js", "mjs", "ts", "tsx", "jsx", "py", "go", "java", "kt", "c", "h", "cpp", "rb", "php",
            "sh", "swift", "html", "css",
        ],
    ),
];

/// The skill that was last read is the one in use. Its line outlasts any other file's, so that it can be read again.
const SKILL_SLOT: &str = "skill";
const SKILL_WEIGHT: u32 = 2 * worth::HIGH;

/// What kind of file a path names.
pub(crate) fn role(path: &str) -> &'static str {
    if is_skill(path) {
        return "skill";
    }
    let extension = path.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase());
    let is_test = path.split(['/', '\\', '.', '_', '-']).any(|part| matches!(part, "test" | "spec"));
    match ROLES.iter().find(|(_, extensions)| extensions.contains(&extension.as_str())) {
        Some(("code", _))
            if is_test
                && path
                    .rsplit(['/', '\\'])
                    .take(2)
                    .any(|part| part.contains("test") || part.contains("spec")) =>
        {
            "test"
        }
        Some((role, _)) => role,
        None => "file",
    }
}

/// Returns whether the call changed a file.
pub(super) fn from_tool(items: &mut Items, call: &Call) -> bool {
    let status = LazyCell::new(|| status(call));
    let mut touched: Vec<(&str, FileStatus)> =
        call.paths().filter_map(|path| Some((path, (*status)?))).collect();
    touched.extend(call.text(&["media"]).map(|path| (path, FileStatus::Attached)));
    for line in call.text(&["input", "patch", "diff"]).unwrap_or_default().lines() {
        touched.extend(
            PATCH_HEADERS
                .iter()
                .find_map(|(header, status)| Some((line.strip_prefix(header)?.trim(), *status))),
        );
    }
    let commands = call.commands();
    touched.extend(commands.iter().flat_map(of_command).filter(|(path, _)| is_file_name(path)));
    for &(path, status) in &touched {
        touch(items, path, status, call.at);
    }
    touched.iter().any(|&(_, status)| status >= FileStatus::Edited)
}

pub(super) fn from_attachments(items: &mut Items, paths: &[String], at: u32) {
    paths.iter().for_each(|path| touch(items, path, FileStatus::Attached, at));
}

/// What a tool does to the file that it is given; nothing, if it only searches or lists.
fn status(call: &Call) -> Option<FileStatus> {
    match () {
        () if call.does(&["delete", "remove"]) => Some(FileStatus::Deleted),
        () if call.replaces_text() || call.does(&["edit", "patch", "replace", "append"]) => {
            Some(FileStatus::Edited)
        }
        () if call.has(&["content", "file_text"]) || call.does(&["write", "save", "create"]) => {
            Some(FileStatus::Written)
        }
        () if call.has(&["pattern", "query"]) || call.does(&["ls", "list", "glob", "grep", "find"]) => None,
        () => Some(FileStatus::Read),
    }
}

fn of_command(command: &ShellCommand) -> Vec<(&str, FileStatus)> {
    let operands = || command.operands().filter(|operand| *operand != "mv" && *operand != "rm");
    let all = |status| operands().map(move |path| (path, status));
    let last = |status| all(status).next_back();
    let mut touched: Vec<(&str, FileStatus)> = match command.head()[..] {
        ["rm", ..] | ["git", "rm", ..] => all(FileStatus::Deleted).collect(),
        ["mv", ..] | ["git", "mv", ..] => {
            all(FileStatus::Deleted).rev().skip(1).chain(last(FileStatus::Written)).collect()
        }
        ["cp", ..] => last(FileStatus::Written).into_iter().collect(),
        ["touch" | "tee", ..] => all(FileStatus::Written).collect(),
        ["sed", ..] if command.words.iter().any(|word| word.starts_with("-i")) => {
            last(FileStatus::Edited).into_iter().collect()
        }
        ["cat" | "head" | "tail", ..] => all(FileStatus::Read).collect(),
        _ => Vec::new(),
    };
    let named = command.flag_value(&["-o", "--out", "--output"]).filter(|_| !command.only_looks());
    touched.extend(
        command.outputs.iter().map(String::as_str).chain(named).map(|path| (path, FileStatus::Written)),
    );
    touched
}

/// A shell word is taken for a file only if it has an extension and nothing left to expand.
fn is_file_name(word: &str) -> bool {
    let extension = word.rsplit_once('.').map_or("", |(_, extension)| extension);
    (1..=6).contains(&extension.len())
        && extension.starts_with(|c: char| c.is_ascii_alphabetic())
        && extension.chars().all(|c| c.is_ascii_alphanumeric())
        && !word.contains(['*', '$', '{', '(', '\n', '?'])
        && !word.contains("://")
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

fn touch(items: &mut Items, path: &str, status: FileStatus, at: u32) {
    if path.trim().is_empty() || path.starts_with("data:") {
        return;
    }
    // One file may be named by its full path and by a relative one.
    let own = comparable(path);
    let name = file_name(path);
    let is_same = |other: &str| {
        let other = comparable(other);
        let (short, long) = if other.len() < own.len() { (&*other, &*own) } else { (&*own, &*other) };
        long.strip_suffix(short).is_some_and(|rest| {
            rest.is_empty() || (rest.ends_with('/') && rest.starts_with(['/', '~']) && short.contains('/'))
        })
    };
    let earlier = items.take_latest(|item| {
        matches!(item.kind, ItemKind::File(_)) && item.text.ends_with(name) && is_same(&item.text)
    });
    let earlier_status = earlier
        .as_ref()
        .and_then(|item| if let ItemKind::File(status) = item.kind { Some(status) } else { None });
    let latest = match earlier_status {
        Some(before) if before != FileStatus::Deleted => before.max(status),
        _ => status,
    };
    let changes = earlier.as_ref().map_or(0, |item| item.count) + u32::from(status >= FileStatus::Edited);
    let is_scratch = path.starts_with("/tmp/");
    let is_in_use = latest == FileStatus::Read && is_skill(path);
    let weight = match latest {
        _ if is_in_use => SKILL_WEIGHT,
        FileStatus::Read | FileStatus::Deleted => worth::MINOR / 2,
        FileStatus::Attached => worth::USUAL,
        _ if is_scratch => worth::MINOR,
        FileStatus::Edited if changes < 3 => worth::USUAL,
        FileStatus::Edited | FileStatus::Written => worth::HIGH,
    };
    // A remote attachment's address may carry a key; a path is never altered.
    let path = if text::has(path, "://") { secrets::mask(path) } else { path.to_owned() };
    let (path, about) = match earlier {
        Some(earlier) if status < FileStatus::Edited || earlier.text == path => (earlier.text, earlier.about),
        _ => (path.clone(), Terms::of(file_name(&path))),
    };
    items.put(Item {
        about,
        text: path,
        count: changes,
        slot: is_in_use.then(|| SKILL_SLOT.to_owned()),
        ..Item::new(ItemKind::File(latest), "", at, weight)
    });
}
