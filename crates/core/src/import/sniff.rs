//! Tells a file's layout from its first lines. The name plays no part.

use super::{
    Refusal,
    delimited::Header,
    json::{flatten_text, quote_bare_numbers},
};
use crate::import::{Format, HarnessReader, ReadFn, ReaderId, json::is_python_text};
use serde::de::IgnoredAny;

/// How much text decides.
pub const HEAD_BYTES: usize = 128 << 10;

pub enum Layout {
    JsonLines,
    /// An array of records, or records that span lines.
    JsonStream,
    Delimited(Header),
    /// Read as one text.
    Whole(Format, ReadFn),
}

const DOCUMENT: Layout = Layout::Whole(Format::Json, ReadFn::Json(super::document::read));

impl Layout {
    pub fn format(&self) -> Format {
        match self {
            Self::JsonLines => Format::JsonLines,
            Self::JsonStream => Format::Json,
            Self::Delimited(Header { separator: b'\t', .. }) => Format::Tsv,
            Self::Delimited(Header { separator: b';', .. }) => Format::Semicolons,
            Self::Delimited(_) => Format::Csv,
            Self::Whole(format, _) => *format,
        }
    }
}

/// `whole` tells whether `head` is all of the file.
pub fn sniff(head: &str, whole: bool, readers: &[&HarnessReader]) -> Result<Layout, Refusal> {
    let start = head.trim_start();
    if start.is_empty() {
        return if whole { Err(Refusal::Empty) } else { Ok(Layout::JsonLines) };
    }
    if head.bytes().filter(|byte| matches!(byte, 0..=8)).count() * 100 > head.len() {
        return Err(Refusal::NotText);
    }
    if let Some(at) = readers.iter().position(|reader| (reader.recognises)(head)) {
        return Ok(Layout::Whole(Format::Harness(ReaderId(at)), readers[at].read));
    }
    let lines: Vec<&str> = head.lines().map(str::trim).filter(|line| !line.is_empty()).take(200).collect();
    let is_record = |line: &&str| line.starts_with('{') && line.ends_with('}') && flatten_text(line).is_some();
    if lines.len() > 1 && lines[..2].iter().all(is_record) {
        return Ok(Layout::JsonLines);
    }
    let opens_json = |line: &str| {
        line.starts_with('{')
            || line.strip_prefix('[').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(['{', ']']))
    };
    let opening = head.split_inclusive('\n').take_while(|line| !opens_json(line.trim())).map(str::len).sum::<usize>();
    let records = lines
        .iter()
        .filter(|line| line.ends_with('}') && line.find("{\"").is_some_and(|at| flatten_text(&line[at..]).is_some()));
    let records = records.count();
    if records == 0 && lines.iter().any(|line| is_python_text(line)) {
        return Err(Refusal::PythonText);
    }
    let json = head[opening..].trim_start();
    if json.starts_with('[') {
        let is_array_a_line = records > 0 && lines.iter().any(|line| line.starts_with("[{") && line.ends_with("}]"));
        return Ok(if is_array_a_line { Layout::JsonLines } else { Layout::JsonStream });
    }
    if json.is_empty() {
        let header = Header::find(head).filter(|_| records * 2 <= lines.len());
        return match header {
            Some(header) if header.names.concat().contains(char::REPLACEMENT_CHARACTER) => Err(Refusal::NotText),
            Some(header) => Ok(Layout::Delimited(header)),
            None if records > 0 => Ok(Layout::JsonLines),
            None if head.contains(char::REPLACEMENT_CHARACTER) => Err(Refusal::NotText),
            None => Err(Refusal::UnknownFormat),
        };
    }
    let json = quote_bare_numbers(json);
    let mut values = serde_json::Deserializer::from_str(&json).into_iter::<IgnoredAny>();
    let first = values.next();
    let (first_text, rest) = json.split_at(values.byte_offset());
    Ok(match first {
        Some(Ok(_)) if whole && !rest.contains('{') => DOCUMENT,
        Some(Ok(_)) if first_text.contains('\n') => Layout::JsonStream,
        Some(Err(error)) if error.is_eof() => DOCUMENT,
        Some(Err(_)) if records == 0 && lines.contains(&"{") => Layout::JsonStream,
        _ => Layout::JsonLines,
    })
}
