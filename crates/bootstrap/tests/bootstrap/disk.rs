//! A workspace in memory, which carries out operations as their documentation says.

use std::collections::{BTreeMap, BTreeSet};

use session_index_bootstrap::{
    Audit, Error, Limits, Operation, PathContent, SlimPlan, Snapshot, Targets, Undo, audit, slim, undo,
};

pub const BACKUPS: &str = ".session-index-backups";
const USUAL_MODE: u32 = 0o644;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Disk {
    pub files: BTreeMap<String, Vec<u8>>,
    pub modes: BTreeMap<String, u32>,
    pub links: BTreeMap<String, String>,
    pub folders: BTreeSet<String>,
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or((".", path))
}

impl Disk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut disk = Self { folders: [".".to_owned()].into(), ..Self::default() };
        files.iter().for_each(|(path, text)| disk.write(path, text));
        disk
    }

    fn real(&self, path: &str) -> String {
        self.links.get(path).map_or(path, String::as_str).to_owned()
    }

    pub fn write(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.real(path);
        self.folders.insert(split(&path).0.to_owned());
        self.modes.entry(path.clone()).or_insert(USUAL_MODE);
        self.files.insert(path, bytes.as_ref().to_vec());
    }

    pub fn append(&mut self, path: &str, text: &str) {
        self.write(path, self.text(path).to_owned() + text);
    }

    pub fn text(&self, path: &str) -> &str {
        str::from_utf8(&self.files[&self.real(path)]).unwrap()
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let paths = self.files.keys().chain(self.links.keys()).chain(&self.folders).map(|path| split(path));
        paths
            .filter(|&(parent, name)| parent == folder && name != ".")
            .map(|(_, name)| name.to_owned())
            .collect()
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        for _round in 0..2 {
            snapshot.wanted().iter().for_each(|path| snapshot.insert(path, self.entry(path)));
        }
        assert!(snapshot.wanted().is_empty());
        snapshot
    }

    fn entry(&self, path: &str) -> PathContent {
        let link = self.links.get(path).cloned();
        match self.files.get(&self.real(path)) {
            Some(bytes) => PathContent::File { bytes: bytes.clone(), link },
            None if self.folders.contains(path) => PathContent::Folder { names: self.names(path), link },
            None => PathContent::Missing,
        }
    }

    pub fn run(&mut self, operations: &[Operation]) {
        for operation in operations {
            match operation {
                Operation::Write { path, text } => self.write(path, text),
                Operation::Create { path, text, mode_of } => {
                    assert_eq!(self.entry(path), PathContent::Missing, "{path} is taken");
                    self.modes.insert(path.clone(), self.modes[&self.real(mode_of)]);
                    self.write(path, text);
                }
                Operation::Replace { path, old, text } => {
                    assert_eq!(self.text(path), old);
                    self.write(path, text);
                }
                Operation::Discard { path, old } => {
                    assert_eq!(self.text(path), old);
                    self.run(&[Operation::RemoveFile { path: path.clone() }]);
                }
                Operation::MakeFolder { path, .. } => _ = self.folders.insert(path.clone()),
                Operation::RemoveFile { path } => _ = (self.files.remove(path), self.modes.remove(path)),
                Operation::RemoveFolder { path } if self.names(path).is_empty() => {
                    _ = self.folders.remove(path)
                }
                Operation::RemoveFolder { .. } => {}
            }
        }
    }

    pub fn audit(&self, limits: Limits) -> Audit {
        audit(&self.snapshot(), limits, |text| text.len() as u32 / 4)
    }

    pub fn plan(&self, targets: Targets) -> Result<SlimPlan, Error> {
        slim(&self.snapshot(), Limits::default(), targets)
    }

    pub fn slim(&mut self, targets: Targets) -> SlimPlan {
        let plan = self.plan(targets).unwrap();
        self.run(&plan.operations);
        plan
    }

    pub fn undo(&mut self) -> Result<Undo, Error> {
        undo(&self.snapshot()).inspect(|undo| self.run(&undo.operations))
    }

    /// Every line that is not blank, outside the backups.
    pub fn lines(&self) -> BTreeSet<String> {
        let files = self.files.iter().filter(|(path, _)| !path.starts_with(BACKUPS));
        let texts: Vec<_> = files.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
        let lines =
            texts.iter().flat_map(|text| text.lines()).map(|line| line.trim_start_matches('\u{feff}'));
        lines.map(str::trim_end).filter(|line| !line.is_empty()).map(str::to_owned).collect()
    }

    #[track_caller]
    pub fn assert_holds_every_line_of(&self, original: &Self) {
        assert_eq!(original.lines().difference(&self.lines()).next(), None, "a line is lost");
    }

    /// Slims a copy, checks what must hold of every slim, and returns the copy.
    #[track_caller]
    pub fn slimmed(&self, targets: Targets) -> (Self, SlimPlan) {
        let mut slimmed = self.clone();
        let plan = slimmed.slim(targets);
        slimmed.assert_holds_every_line_of(self);
        assert_eq!(slimmed.plan(targets).unwrap().diff, "", "a second slim has work to do");
        let mut undone = slimmed.clone();
        undone.undo().unwrap();
        assert!(undone == *self, "undo is not exact");
        (slimmed, plan)
    }
}
