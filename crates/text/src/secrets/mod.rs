//! Masks credentials. Hashes, ids and paths are left alone: a secret is known by its vendor's prefix, its
//! place in a command or the name that it is given, never by looking random alone.

mod answer;
mod login;
mod masking;
mod named;
mod scan;
mod shape;
#[cfg(test)]
mod tests;
mod value;

pub use answer::{asks_for_secret, mask_answer};
pub use masking::{mask, mask_value};
