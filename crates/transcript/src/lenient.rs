//! Deserializers that take a value of the wrong type as an absent one.
//!
//! Unlike an untagged enum they buffer nothing, so the bulky fields that are never read are only skipped.
//! Their recursion is bounded, since a live object of the host's may nest without end, or hold itself.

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

macro_rules! absent {
    ($($method:ident($($scalar:ty)?)),*) => {$(
        fn $method<E: Error>(self $(, _: $scalar)?) -> Result<Self::Value, E> {
            Ok(Shape::Absent)
        }
    )*};
}

impl<'de, T: Deserialize<'de>, const LISTS: bool> Visitor<'de> for ShapeVisitor<T, LISTS> {
    type Value = Shape<T, LISTS>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    absent!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Shape::Text(text.to_owned()))
    }

    fn visit_string<E: Error>(self, text: String) -> Result<Self::Value, E> {
        Ok(Shape::Text(text))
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
pub(crate) fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Shape<IgnoredAny>>, D::Error> {
    Shape::deserialize(field).map(Some)
}
