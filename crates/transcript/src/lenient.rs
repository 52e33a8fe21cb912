//! Deserializers that take a value of the wrong type as an absent one.
//!
//! Unlike an untagged enum they buffer nothing, so the bulky fields that are never read are only skipped.
//! Their recursion is bounded, since a live object of the host's may nest without end, or hold itself.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// We read the details of the result in the details of an entry's message, and no deeper.
const MAX_SHAPES: u32 = 6;

thread_local! {
    /// How many shapes are being read. A derived `Deserialize` has no way to hand this down.
    static OPEN_SHAPES: Cell<u32> = const { Cell::new(0) };
}

/// A field that holds no list and no object. Most are only compared, so their text stays in the input if it can.
#[derive(Debug, Default)]
pub(crate) enum Scalar<'a> {
    Text(Cow<'a, str>),
    Number(f64),
    Flag(bool),
    #[default]
    Absent,
}

impl Scalar<'_> {
    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        self.as_str() == Some(text)
    }

    pub(crate) fn is_true(&self) -> bool {
        matches!(self, Self::Flag(true))
    }

    /// Its text, which is empty if it has none.
    pub(crate) fn text(self) -> String {
        if let Self::Text(text) = self { text.into_owned() } else { String::new() }
    }

    /// Its text, unless that is empty.
    pub(crate) fn filled(self) -> Option<String> {
        Some(self.text()).filter(|text| !text.is_empty())
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Scalar<'a> {
    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor)
    }
}

struct ScalarVisitor;

macro_rules! visits {
    ($($method:ident($($name:tt: $scalar:ty)?) => $value:expr,)*) => {$(
        fn $method<E: Error>(self $(, $name: $scalar)?) -> Result<Self::Value, E> {
            Ok($value)
        }
    )*};
}

impl<'de> Visitor<'de> for ScalarVisitor {
    type Value = Scalar<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    visits! {
        visit_unit() => Scalar::Absent,
        visit_bool(flag: bool) => Scalar::Flag(flag),
        visit_i64(number: i64) => Scalar::Number(number as f64),
        visit_u64(number: u64) => Scalar::Number(number as f64),
        visit_f64(number: f64) => Scalar::Number(number),
        visit_str(text: &str) => Scalar::Text(text.to_owned().into()),
        visit_borrowed_str(text: &'de str) => Scalar::Text(text.into()),
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_map(map).map(|_| Scalar::Absent)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_seq(seq).map(|_| Scalar::Absent)
    }
}

/// A value in whichever shape it came. A list counts only where `LISTS` says so.
#[derive(Debug, Default)]
pub(crate) enum Shape<T, const LISTS: bool = false> {
    Text(String),
    Object(Box<T>),
    List(Vec<Shape<T>>),
    #[default]
    Absent,
}

impl<T: Default> Shape<T> {
    /// The object, or an empty one.
    pub(crate) fn object(self) -> Box<T> {
        match self {
            Self::Object(object) => object,
            _ => Box::default(),
        }
    }
}

impl<'de, T: Deserialize<'de>, const LISTS: bool> Deserialize<'de> for Shape<T, LISTS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let open = OPEN_SHAPES.get();
        if open == MAX_SHAPES {
            return IgnoredAny::deserialize(deserializer).map(|_| Self::Absent);
        }
        OPEN_SHAPES.set(open + 1);
        let shape = deserializer.deserialize_any(ShapeVisitor(PhantomData));
        OPEN_SHAPES.set(open);
        shape
    }
}

struct ShapeVisitor<T, const LISTS: bool>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const LISTS: bool> Visitor<'de> for ShapeVisitor<T, LISTS> {
    type Value = Shape<T, LISTS>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    visits! {
        visit_unit() => Shape::Absent,
        visit_bool(_: bool) => Shape::Absent,
        visit_i64(_: i64) => Shape::Absent,
        visit_u64(_: u64) => Shape::Absent,
        visit_f64(_: f64) => Shape::Absent,
        visit_str(text: &str) => Shape::Text(text.to_owned()),
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(|object| Shape::Object(Box::new(object)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        if !LISTS {
            return IgnoredAny.visit_seq(seq).map(|_| Shape::Absent);
        }
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            items.push(item);
        }
        Ok(Shape::List(items))
    }
}

/// Tells a field that is `null` from one that is missing.
pub(crate) fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Scalar<'de>>, D::Error> {
    Scalar::deserialize(field).map(Some)
}
