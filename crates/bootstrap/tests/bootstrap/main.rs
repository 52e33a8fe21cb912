//! The crate as its caller drives it, against a file system in memory.

mod advice;
mod audit;
mod disk;
mod guard;
mod oddities;
mod properties;
mod samples;
mod slim;
mod undo;
mod year;
