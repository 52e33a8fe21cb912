//! Moves sections between the syntax tree and the typed models without losing anything.
//!
//! What a model has no place for inside a known declaration is its *remainder*. It travels in the
//! model's `extra` under that declaration's name, and is printed back inside it.

use std::mem;

use crate::record::FlatDeclaration;
use crate::tree::{Declaration, Field};

/// Takes an index apart, section by section.
pub(crate) struct Unpacker {
    unread: Vec<Declaration>,
    remainders: Vec<Declaration>,
}

impl Unpacker {
    pub(crate) fn new(mut index: Declaration) -> Self {
        let mut unpacker = Self { unread: mem::take(&mut index.children), remainders: Vec::new() };
        unpacker.keep(index);
        unpacker
    }

    pub(crate) fn record<R: FlatDeclaration>(&mut self) -> R {
        R::from_fields(self.fields(R::NAME))
    }

    pub(crate) fn fields(&mut self, name: &str) -> Vec<Field> {
        let mut section = self.take(name);
        let fields = mem::take(&mut section.fields);
        self.keep(section);
        fields
    }

    pub(crate) fn list<R: FlatDeclaration>(&mut self, name: &str) -> Vec<R> {
        let mut section = self.take(name);
        let items = section.children.extract_if(.., |item| item.name == R::NAME && item.children.is_empty());
        let records = items.map(|item| R::from_fields(item.fields)).collect();
        self.keep(section);
        records
    }

    /// The remainders, then the sections that nobody asked for.
    pub(crate) fn extra(mut self) -> Vec<Declaration> {
        self.remainders.append(&mut self.unread);
        self.remainders
    }

    fn take(&mut self, name: &str) -> Declaration {
        let mut section = Declaration::new(name);
        absorb(&mut section, &mut self.unread);
        section
    }

    fn keep(&mut self, remainder: Declaration) {
        if !remainder.is_empty() {
            self.remainders.push(remainder);
        }
    }
}

/// Puts an index together, section by section, leaving out the empty ones.
pub(crate) struct Packer {
    index: Declaration,
    extra: Vec<Declaration>,
    /// Where among the sections the unknown ones go.
    unknown_at: usize,
}

impl Packer {
    pub(crate) fn new(name: &str, extra: &[Declaration]) -> Self {
        let mut packer = Self { index: Declaration::new(name), extra: extra.to_vec(), unknown_at: 0 };
        absorb(&mut packer.index, &mut packer.extra);
        packer
    }

    pub(crate) fn record(self, record: &impl FlatDeclaration) -> Self {
        self.section(record.to_declaration())
    }

    pub(crate) fn fields(self, name: &str, fields: &[Field]) -> Self {
        self.section(Declaration { fields: fields.to_vec(), ..Declaration::new(name) })
    }

    pub(crate) fn list(self, name: &str, records: &[impl FlatDeclaration]) -> Self {
        let children = records.iter().map(FlatDeclaration::to_declaration).collect();
        self.section(Declaration { children, ..Declaration::new(name) })
    }

    /// Marks the place of the unknown sections.
    pub(crate) fn unknown(self) -> Self {
        Self { unknown_at: self.index.children.len(), ..self }
    }

    pub(crate) fn finish(mut self) -> Declaration {
        self.index.children.splice(self.unknown_at..self.unknown_at, self.extra);
        self.index
    }

    fn section(mut self, mut section: Declaration) -> Self {
        absorb(&mut section, &mut self.extra);
        if !section.is_empty() {
            self.index.children.push(section);
        }
        self
    }
}

/// Moves every namesake of `target` out of `pool` and appends its contents to `target`.
fn absorb(target: &mut Declaration, pool: &mut Vec<Declaration>) {
    for namesake in pool.extract_if(.., |other| other.name == target.name) {
        target.fields.extend(namesake.fields);
        target.children.extend(namesake.children);
    }
}
