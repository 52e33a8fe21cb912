//! Builds a tree from tokens.
//!
//! In a sound index the braces alone decide the nesting. In a damaged one the names overrule them:
//! a section belongs to the index, and an item to a section.

use crate::diagnostic::DamageLog;
use crate::lexer::{Lexed, Token};
use crate::names::Role;
use crate::tree::{Declaration, Field, Span};

/// Bounds the recursion of whatever prints, compares or drops a tree. An index needs three levels.
const MAX_DEPTH: usize = 32;

/// The index that the tokens spell, unless it is torn before anything readable.
pub(crate) fn nest(lexed: Lexed<'_>, report: &mut DamageLog) -> Option<Declaration> {
    let mut nest = Nest { open: Vec::new(), damaged: lexed.damaged, report };
    let mut tokens = lexed.tokens.into_iter().peekable();
    while let Some((token, span)) = tokens.next() {
        match token {
            Token::Open(name) => nest.open(name, span),
            Token::Field(field) => nest.field(field),
            Token::Garbage => nest.skip(span),
            Token::Close if nest.open.len() > 1 => nest.close(span),
            Token::Close if tokens.peek().is_some() => nest.report.add(span, "this `}` closes nothing"),
            Token::Close => return nest.pop(span),
        }
    }
    nest.torn()
}

struct Nest<'r> {
    /// The declarations that await their brace, the index first.
    open: Vec<Declaration>,
    damaged: bool,
    report: &'r mut DamageLog,
}

impl Nest<'_> {
    fn open(&mut self, name: &str, span: Span) {
        if self.damaged {
            self.make_room_for(Role::of(name));
        }
        if self.open.len() == MAX_DEPTH {
            self.report.add(span, format!("`::{name}` is nested more than {MAX_DEPTH} deep and is left out"));
        }
        self.open.push(Declaration { span, ..Declaration::new(name) });
    }

    /// Ends the open declarations that cannot hold a declaration with this role.
    fn make_room_for(&mut self, role: Role) {
        let depth = match (self.innermost_role(), role) {
            (_, Role::Record | Role::List) => 1,
            (Some(Role::Record | Role::Item), _) => self.open.len() - 1,
            _ => return,
        };
        if self.open.len() > depth {
            self.report_unclosed("is never closed");
            self.unwind_to(depth);
        }
    }

    fn field(&mut self, field: Field) {
        // After a lost brace, a line of prose such as `Note: …` looks like a field.
        if self.damaged && matches!(self.innermost_role(), Some(Role::Index | Role::List)) {
            self.skip(field.span);
        } else if let Some(parent) = self.open.last_mut() {
            parent.span.end = field.span.end;
            parent.fields.push(field);
        }
    }

    fn skip(&mut self, span: Span) {
        let expected = match self.innermost_role() {
            Some(Role::Index) => "a section",
            Some(Role::List) => "an item",
            _ => "`key:value`",
        };
        self.report.add(span, format!("skipped text: expected {expected} or `}}`"));
    }

    fn close(&mut self, brace: Span) {
        if let Some(declaration) = self.pop(brace) {
            self.attach(declaration);
        }
    }

    fn pop(&mut self, brace: Span) -> Option<Declaration> {
        let mut declaration = self.open.pop()?;
        declaration.span.end = brace.end;
        Some(declaration)
    }

    fn attach(&mut self, child: Declaration) {
        let depth = self.open.len();
        let Some(mut parent) = self.open.last_mut().filter(|_| depth < MAX_DEPTH) else { return };
        parent.span.end = child.span.end;

        if self.damaged && depth == 1 && Role::of(&child.name) == Role::Item {
            self.report.add(child.span, format!("`::{}` is outside any section", child.name));
            if parent.children.last().is_some_and(|section| continues(section, &child)) {
                let last = parent.children.len() - 1;
                parent = &mut parent.children[last];
                parent.span.end = child.span.end;
            }
        }
        parent.children.push(child);
    }

    /// Ends an index that broke off. An item that it broke off in may be any part of the truth.
    fn torn(mut self) -> Option<Declaration> {
        if self.innermost_role() == Some(Role::Item) {
            self.report_unclosed("is cut off and is left out");
            self.open.pop();
        } else {
            self.report_unclosed("is never closed");
        }
        self.unwind_to(1);
        self.open.pop().filter(|index| !index.is_empty())
    }

    fn unwind_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            if let Some(declaration) = self.open.pop().filter(|declaration| !declaration.is_empty()) {
                self.attach(declaration);
            }
        }
    }

    fn report_unclosed(&mut self, predicate: &str) {
        if let Some(Declaration { name, span, .. }) = self.open.last() {
            self.report.add(*span, format!("`::{name}` {predicate}"));
        }
    }

    fn innermost_role(&self) -> Option<Role> {
        self.open.last().map(|declaration| Role::of(&declaration.name))
    }
}

/// Whether a stray item belongs to the section before it, which a brace too many has closed.
///
/// The other possibility is that its own section lost its opener, and a decision must not become a
/// rule that way. So the item has to look like the one before it.
fn continues(section: &Declaration, item: &Declaration) -> bool {
    Role::of(&section.name) == Role::List
        && section.children.last().is_none_or(|previous| look_of(previous) == look_of(item))
}

/// An item's first key and, if that is `id`, the letter that the id starts with.
fn look_of(item: &Declaration) -> Option<(&str, Option<char>)> {
    let Field { key, value, .. } = item.fields.first()?;
    Some((key, value.chars().next().filter(|_| key == "id")))
}
