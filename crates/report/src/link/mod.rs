//! The view state as a link, and the edits that change it.

mod edit;
mod fragment;
mod key;
pub mod pack;
mod param;
mod value;

pub use edit::{Edit, reopen};
pub use fragment::{FORMAT_VERSION, Link, NamedFile};
pub use key::Key;
pub use param::Param;
pub use value::Value;
