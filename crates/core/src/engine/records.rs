//! Records that are kept between events.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::protocol::{Answer, Effect, Flow, Io, Query};

/// The format of the records that can't be rebuilt.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

/// A record that can be rebuilt: one that is missing or unreadable is as good as new.
pub(crate) fn load<T: DeserializeOwned + Default>(io: &mut Io, path: String, volatile: bool) -> Flow<T> {
    Ok(load_text(io, path, volatile)?
        .ok()
        .flatten()
        .and_then(|json| serde_json::from_str(&json).ok())
        .unwrap_or_default())
}

pub(crate) fn save(io: &mut Io, path: String, volatile: bool, record: &impl Serialize) {
    save_text(io, path, volatile, json(record));
}

pub(crate) fn save_text(io: &mut Io, path: String, volatile: bool, text: String) {
    io.emit(Effect::Save { path, text, volatile, precious: false });
}

pub(super) fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records have plain keys and no failing serializers")
}

/// A record that can't be rebuilt. One that can't be read is an error, so that it is never written over.
pub(crate) fn load_precious<T: DeserializeOwned + Default>(
    io: &mut Io,
    path: String,
    volatile: bool,
) -> Flow<Result<T, String>> {
    let read = |json: String| match serde_json::from_str::<Versioned<serde::de::IgnoredAny>>(&json) {
        Ok(Versioned { version, .. }) if version > VERSION => {
            Err(format!("it has format {version}, from a newer release; upgrade the plugin"))
        }
        _ => serde_json::from_str::<Versioned<T>>(&json)
            .map(|record| record.data)
            .map_err(|error| format!("it is damaged ({error}); mend or delete it")),
    };
    let record =
        load_text(io, path.clone(), volatile)?.and_then(|json| json.map_or_else(|| Ok(T::default()), read));
    Ok(record.map_err(|reason| format!("{path} can't be read: {reason}")))
}

pub(crate) fn save_precious(io: &mut Io, path: String, volatile: bool, data: &impl Serialize) {
    io.emit(Effect::Save {
        path,
        text: json(&Versioned { version: VERSION, data }),
        volatile,
        precious: true,
    });
}

pub(crate) fn load_text(io: &mut Io, path: String, volatile: bool) -> Flow<Result<Option<String>, String>> {
    Ok(io
        .attempt(Query::Load { path, volatile })?
        .map(|answer| if let Answer::Text(text) = answer { Some(text) } else { None }))
}
