//! The one-line declarations of an index, with their fields by name.
//!
//! Every field is an optional string, so that any value and any absence survives a round trip.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::printer;
use crate::tree::{Declaration, Field};

/// A declaration that holds only fields.
pub(crate) trait FlatDeclaration {
    const NAME: &str;

    fn from_fields(fields: Vec<Field>) -> Self;

    /// The keys and values, in print order.
    fn fields(&self) -> impl Iterator<Item = (&str, &str)>;

    fn to_declaration(&self) -> Declaration {
        let fields = self.fields().map(|(key, value)| Field::new(key, value)).collect();
        Declaration { fields, ..Declaration::new(Self::NAME) }
    }
}

/// The key that a struct's field stands for.
macro_rules! key {
    ($field:ident) => {
        stringify!($field).strip_prefix("r#").unwrap_or(stringify!($field))
    };
}

/// Defines a record from the name of its declaration and its fields in print order.
macro_rules! record {
    ($(#[$doc:meta])* $record:ident = $name:literal { $($(#[$field_doc:meta])* $field:ident,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        pub struct $record {
            $(
                $(#[$field_doc])*
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $field: Option<String>,
            )+
            /// Unknown fields, and repeats of known ones. They are printed last.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub extra: Vec<Field>,
        }

        impl FlatDeclaration for $record {
            const NAME: &str = $name;

            fn from_fields(mut extra: Vec<Field>) -> Self {
                Self { $($field: take_first(&mut extra, key!($field)),)+ extra }
            }

            fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
                [$((key!($field), &self.$field)),+]
                    .into_iter()
                    .filter_map(|(key, value)| Some((key, value.as_deref()?)))
                    .chain(self.extra.iter().map(Field::pair))
            }
        }

        impl fmt::Display for $record {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                printer::write_opening(f, $name, &mut self.fields())?;
                f.write_str("}")
            }
        }
    };
}

fn take_first(fields: &mut Vec<Field>, key: &str) -> Option<String> {
    let position = fields.iter().position(|field| field.key == key)?;
    Some(fields.remove(position).value)
}

record! {
    /// The `META` section of a session index.
    SessionMeta = "META" {
        /// The host's key for the chat.
        session_key,
        /// The date of the session, as `YYYY-MM-DD`.
        date,
        /// What the session is about.
        topic,
        /// Where the session stands, such as `active`.
        status,
    }
}

record! {
    /// The `META` section of a project index.
    ProjectMeta = "META" {
        /// The name of the project.
        name,
        /// The date of the last change, as `YYYY-MM-DD`.
        updated,
    }
}

record! {
    /// The `GOAL` section.
    Goal = "GOAL" {
        /// What the work is for.
        primary,
        /// The source, such as `m31`.
        at,
        /// Who said it, if not the owner.
        by,
    }
}

record! {
    /// The `SUMMARY` section.
    Summary = "SUMMARY" {
        /// Where things stand, in one line.
        one_line,
        /// The source, such as `m31`.
        at,
    }
}

record! {
    /// An item of `RULES`, `DECISIONS` or `DONE`.
    Statement = "ITEM" {
        /// A name that stays the same from one index to the next, such as `R1` or `D2`.
        id,
        /// What was ruled, decided or done.
        desc,
        /// The source, such as `m31`.
        at,
        /// Who said it, if not the owner.
        by,
    }
}

record! {
    /// An item of `STATE` or `FACTS`.
    Fact = "ITEM" {
        /// What the fact is about.
        key,
        /// What is true of it.
        value,
        /// How certain it is, such as `high`.
        conf,
        /// The source, such as `m31`.
        at,
        /// Who said it, if not the owner.
        by,
    }
}

record! {
    /// An item of `ARTIFACTS`.
    File = "FILE" {
        /// Where the file is.
        path,
        /// What it is for.
        role,
        /// Where it stands, such as `final`.
        status,
        /// The source, such as `m31`.
        at,
    }
}

record! {
    /// An item of `TODO` or `NEXT`.
    Task = "ITEM" {
        /// From `P0`, the most urgent, to `P2`.
        prio,
        /// What is to be done.
        task,
        /// `waiting` if it cannot go ahead yet.
        status,
        /// The source, such as `m31`.
        at,
        /// Who said it, if not the owner.
        by,
    }
}

record! {
    /// An item of `RISKS`.
    Risk = "ITEM" {
        /// How serious it is, such as `high`.
        level,
        /// What is wrong or may go wrong.
        desc,
        /// The source, such as `m31`.
        at,
        /// Who said it, if not the owner.
        by,
    }
}

record! {
    /// An item of `ANCHORS`: a pointer to something worth looking up.
    Anchor = "ITEM" {
        /// Where to look: a path, a URL or a message.
        r#ref,
        /// What is there.
        note,
        /// The source, such as `m31`.
        at,
        /// Who said it, if not the owner.
        by,
    }
}
