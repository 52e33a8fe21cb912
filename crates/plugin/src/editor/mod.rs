//! When the editor is called, and which model that may be. What it is asked, and what is made of its answer, is in
//! the `index` crate.

mod follower;
mod route;
pub mod schedule;

pub(crate) use self::follower::Follower;
pub use self::route::Route;
