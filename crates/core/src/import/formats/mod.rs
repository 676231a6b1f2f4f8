//! The harnesses whose output takes code to read. Those that only need roles are in `roles/profiles.json`.

mod action_benchmark;
mod blas_log;
mod blas_summary;
mod criterion;
mod document;
mod embedded;
mod go;
mod google_benchmark;
mod hyperfine;
mod jmh;
mod nvbench;
mod pytest_benchmark;
mod rows;
mod sample_summary;

use super::{Refusal, builder::Builder};
pub use document::FORMAT as DOCUMENT;
pub(super) use embedded::expand_embedded;
use rows::Rows;
pub use sample_summary::MARK as SAMPLE_SUMMARY_MARK;

pub struct Format {
    pub name: &'static str,
    /// Judges the start of a file.
    recognises: fn(&str) -> bool,
    reader: Reader,
}

enum Reader {
    Text(fn(&str, &mut Rows)),
    /// Called for each JSON value in the file.
    Json(fn(&serde_json::Value, &mut Rows)),
}

static FORMATS: [&Format; 11] = [
    &action_benchmark::FORMAT,
    &jmh::FORMAT,
    &nvbench::FORMAT,
    &pytest_benchmark::FORMAT,
    &google_benchmark::FORMAT,
    &hyperfine::FORMAT,
    &criterion::FORMAT,
    &sample_summary::FORMAT,
    &blas_summary::FORMAT,
    &blas_log::FORMAT,
    &go::FORMAT,
];

pub(super) fn recognise(head: &str) -> Option<&'static Format> {
    FORMATS.into_iter().find(|format| (format.recognises)(head))
}

/// Whether the text has each of these JSON keys.
fn has_keys(head: &str, keys: &[&str]) -> bool {
    keys.iter().all(|key| {
        let quoted = format!("\"{key}\"");
        memchr::memmem::find_iter(head.as_bytes(), &quoted)
            .any(|at| head[at + quoted.len()..].trim_start().starts_with(':'))
    })
}

impl Format {
    /// Tells whether rows are numbered by entry, as they are in a document, or by line.
    pub(super) fn read(&self, text: &str, out: &mut Builder) -> Result<bool, Refusal> {
        let mut rows = Rows::new(out);
        match self.reader {
            Reader::Text(read) => read(text, &mut rows),
            Reader::Json(read) => document::each_value(text, |value| read(value, &mut rows))?,
        }
        rows.finish()
    }
}
