//! Ports that keep everything in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;

use ports::{Durability, Files, Log, Metadata, Notice, Records, Result, Sqlite, SqliteError, fault};
use serde_json::Value;

/// Texts by their full paths. There are no folders, links or times.
#[derive(Default)]
pub(super) struct Disk(RefCell<BTreeMap<String, String>>);

impl Disk {
    fn get<T>(&self, path: &str, read: impl FnOnce(&str) -> T) -> Result<Option<T>> {
        Ok(self.0.borrow().get(path).map(|text| read(text)))
    }

    fn change(&self, path: String, change: impl FnOnce(&mut String)) -> Result<()> {
        change(self.0.borrow_mut().entry(path).or_default());
        Ok(())
    }
}

impl Records for Disk {
    fn load(&self, path: &str, _: Durability) -> Result<Option<String>> {
        self.get(path, str::to_owned)
    }

    fn load_last_line(&self, path: &str, _: Durability) -> Result<Option<String>> {
        self.get(path, |text| text.rsplit('\n').next().unwrap_or_default().to_owned())
    }

    fn save(&self, path: &str, text: &str, _: Durability) -> Result<()> {
        self.change(path.to_owned(), |old| text.clone_into(old))
    }

    fn erase(&self, folder: &str) -> Result<()> {
        self.0.borrow_mut().retain(|path, _| !path.starts_with(&join(folder, "")));
        Ok(())
    }
}

impl Files for Disk {
    fn inspect(&self, root: &str, path: &str) -> Result<Option<Metadata>> {
        self.get(&join(root, path), |_| Metadata::default())
    }

    fn size(&self, root: &str, path: &str) -> Result<Option<u64>> {
        self.get(&join(root, path), |text| text.len() as u64)
    }

    fn read(&self, root: &str, path: &str, offset: u64, length: usize) -> Result<Option<Vec<u8>>> {
        self.get(&join(root, path), |text| text.bytes().skip(offset as usize).take(length).collect())
    }

    fn write(&self, root: &str, path: &str, text: &str) -> Result<()> {
        self.change(join(root, path), |old| text.clone_into(old))
    }

    fn append(&self, root: &str, path: &str, text: &str) -> Result<()> {
        self.change(join(root, path), |old| old.push_str(text))
    }

    fn create(&self, root: &str, path: &str, text: &str, _: &str) -> Result<()> {
        self.size(root, path)?.map_or_else(|| self.write(root, path, text), |_| Err(fault!("{path} exists")))
    }

    fn replace(&self, root: &str, path: &str, old: &str, text: &str) -> Result<Option<Vec<u8>>> {
        let is_there = self.discard(root, path, old)?;
        is_there.then(|| self.write(root, path, text).map(|()| old.into())).transpose()
    }

    fn discard(&self, root: &str, path: &str, old: &str) -> Result<bool> {
        let is_same = self.get(&join(root, path), |text| text == old)? == Some(true);
        if is_same { self.remove_file(root, path).map(|()| true) } else { Ok(false) }
    }

    fn make_folder(&self, _: &str, _: &str, _: &str) -> Result<()> {
        Ok(())
    }

    fn seen_by_git(&self, _: &str, _: &[String]) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn origins(&self, _: &str, _: Option<&str>) -> Result<Vec<(String, String, bool)>> {
        Ok(Vec::new())
    }

    fn remove_file(&self, root: &str, path: &str) -> Result<()> {
        self.0.borrow_mut().remove(&join(root, path));
        Ok(())
    }

    fn remove_folder(&self, _: &str, _: &str) -> Result<()> {
        Ok(())
    }
}

fn join(root: &str, path: &str) -> String {
    format!("{root}/{path}")
}

/// All that the handlers have told.
#[derive(Default)]
pub(super) struct Told {
    pub(super) notices: RefCell<Vec<Notice>>,
    pub(super) faults: RefCell<Vec<String>>,
}

impl Log for Told {
    fn notice(&self, notice: &Notice) {
        self.notices.borrow_mut().push(notice.clone());
    }

    fn fault(&self, reason: &str) {
        self.faults.borrow_mut().push(reason.to_owned());
    }

    fn clear_fault(&self) {}
}

/// Stands where there is no SQLite: it takes every statement, and keeps nothing.
pub(super) struct Discard;

impl Sqlite for Discard {
    fn query(&self, _: &str, _: &str, _: &[Value]) -> Result<Vec<Vec<Value>>, SqliteError> {
        Ok(Vec::new())
    }

    fn set_aside(&self, _: &str, _: &str) -> Result<()> {
        Ok(())
    }
}
