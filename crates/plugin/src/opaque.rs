//! For `#[serde(with)]`: a value that the shim only hands back, and so gets as one string.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::memo;

/// Writes it as a string.
pub fn serialize<T, S>(value: &T, serializer: S) -> Result<S::Ok, S::Error>
where
    T: Serialize + DeserializeOwned + Clone + 'static,
    S: Serializer,
{
    serializer.serialize_str(&memo::print(value))
}

/// Reads that back.
pub fn deserialize<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: DeserializeOwned + Clone + 'static,
    D: Deserializer<'de>,
{
    memo::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}
