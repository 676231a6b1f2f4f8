//! Bytes to raw columns.
//!
//! A file is cut into slices. A [`PartReader`] reads one slice, on any worker and in any order, and [`assemble`] joins
//! the parts into a [`Table`]. What the columns mean is decided later, in [`crate::roles`].

mod assemble;
mod builder;
mod bytes;
mod delimited;
pub mod formats;
mod json;
pub mod limits;
mod part;
pub mod report;
mod sniff;
mod source;
mod table;
mod template;

pub use assemble::{Assembly, assemble, read_whole};
pub use builder::MOST_CODED;
pub use json::flatten_text;
pub use part::{Part, PartReader, Slicing};
pub use source::Source;
pub use table::{Cell, Coded, Column, Declared, Table};

/// Why a whole file is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Refusal {
    #[error("it is empty")]
    Empty,
    #[error("it could not be read ({0}). If it changed on disk, drop it again")]
    Unreadable(String),
    #[error("its compressed data is damaged or cut short ({0})")]
    Damaged(String),
    #[error("it is not text that can be decoded. Save it as UTF-8 JSONL, JSON or CSV")]
    NotText,
    #[error("it holds Python dict text, not JSON. Write each record with json.dumps")]
    PythonText,
    #[error("it is not valid JSON: {0}")]
    BadJson(String),
    #[error("it is not JSON, a table with a header line, or the output of a known benchmark tool")]
    UnknownFormat,
    #[error("it holds no measurement: {0}")]
    NoMeasurement(String),
    #[error("it is past the limit of {0}")]
    Limit(String),
}
