//! The index, tested through the library: sessions go in as [scripts](script), and indexes come out.

mod cases;
mod check;
mod editor;
mod extractors;
mod properties;
mod script;
mod selection;
mod upgrade;
