//! The files that the agent has seen, and whether it can still see them.

use transcript::tools::{Access, Call, is_same_file};
use transcript::{ToolCall, ToolResult};

struct SeenFile {
    path: String,
    content: String,
    is_in_context: bool,
}

/// The files whose content the stock engine would have in its context.
#[derive(Default)]
pub(super) struct SeenFiles {
    files: Vec<SeenFile>,
    /// The ids of the reads that have yet to return, with their paths.
    reading: Vec<(String, String)>,
}

impl SeenFiles {
    pub(super) fn clear(&mut self) {
        self.files.clear();
    }

    /// Takes in a call. Returns the path and the content of a file that would have to be read again first.
    pub(super) fn call(&mut self, call: &ToolCall) -> Option<(String, String)> {
        match Call::new(call, 0).file_access()? {
            (path, Access::Read) => self.reading.push((call.id.clone(), path.to_owned())),
            (path, Access::Write) => {
                let content = call.arguments["content"].as_str().map(str::to_owned);
                self.see(path.to_owned(), content.unwrap_or_else(|| call.arguments.to_string()));
            }
            (path, Access::Edit) => {
                let file = self
                    .files
                    .iter_mut()
                    .find(|file| !file.is_in_context && is_same_file(&file.path, path))?;
                file.is_in_context = true;
                return Some((file.path.clone(), file.content.clone()));
            }
        }
        None
    }

    pub(super) fn result(&mut self, result: &ToolResult) {
        if let Some(index) = self.reading.iter().position(|(id, _)| *id == result.call_id) {
            let (_, path) = self.reading.swap_remove(index);
            self.see(path, result.text.clone());
        }
    }

    /// A cut has kept only the files at these paths.
    pub(super) fn keep_only(&mut self, paths: &[String]) {
        for file in &mut self.files {
            file.is_in_context = paths.iter().any(|path| is_same_file(path, &file.path));
        }
    }

    fn see(&mut self, path: String, content: String) {
        self.files.retain(|file| !is_same_file(&file.path, &path));
        self.files.push(SeenFile { path, content, is_in_context: true });
    }
}
