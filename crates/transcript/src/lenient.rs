//! Deserializers that take a value of the wrong type as an absent one.
//!
//! Unlike an untagged enum they buffer nothing, so the bulky fields that are never read are only skipped.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// A value in whichever of three shapes it came.
#[derive(Debug, Default)]
pub(crate) enum Shape<T> {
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

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shape<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor(PhantomData))
    }
}

struct ShapeVisitor<T>(PhantomData<T>);

macro_rules! absent {
    ($($method:ident($($scalar:ty)?)),*) => {$(
        fn $method<E: Error>(self $(, _: $scalar)?) -> Result<Self::Value, E> {
            Ok(Shape::Absent)
        }
    )*};
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ShapeVisitor<T> {
    type Value = Shape<T>;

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
