//! A cache in front of the JSON reader.
//!
//! Records of one file repeat the same text between their values: `,"m":` or `},"metrics":{"latency_us":`. Each record
//! that the JSON reader accepts teaches which text led from which field to which. A later record made only of such
//! steps and of simple values is valid too, and is cut up here with no key lookups. Anything else goes to the reader.

use super::{
    builder::ColumnId,
    bytes::{Eight, find, same},
};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Bounds the search in files whose keys come in any order.
const MOST_STEPS: usize = 256;
const END: u32 = u32::MAX;

struct Step {
    /// The first eight bytes of `text`, and the mask that keeps as many bytes as it has.
    start: u64,
    mask: u64,
    text: Box<[u8]>,
    to: u32,
}

#[derive(Default)]
struct Field {
    column: Option<ColumnId>,
    steps: Vec<Step>,
}

/// A value of an accepted record. `path` tells nested keys from dotted ones, which `column` does not.
pub struct Seen<'a> {
    pub path: &'a str,
    pub column: ColumnId,
    pub span: Range<usize>,
}

pub struct Templates {
    /// The first is the start of a record.
    fields: Vec<Field>,
    by_path: FxHashMap<String, u32>,
}

impl Default for Templates {
    fn default() -> Self {
        Self { fields: vec![Field::default()], by_path: FxHashMap::default() }
    }
}

impl Templates {
    pub fn learn<'a>(&mut self, record: &[u8], values: impl Iterator<Item = Seen<'a>>) {
        let (mut from, mut at) = (0, 0);
        for Seen { path, column, span } in values {
            let to = self.by_path.get(path).copied().unwrap_or_else(|| {
                self.fields.push(Field { column: Some(column), steps: Vec::new() });
                self.by_path.insert(path.into(), self.fields.len() as u32 - 1);
                self.fields.len() as u32 - 1
            });
            self.add_step(from, &record[at..span.start], to);
            (from, at) = (to, span.end);
        }
        self.add_step(from, &record[at..], END);
    }

    fn add_step(&mut self, from: u32, text: &[u8], to: u32) {
        let steps = &mut self.fields[from as usize].steps;
        if steps.len() < MOST_STEPS && !steps.iter().any(|step| step.to == to && same(&step.text, text)) {
            let mask = u64::MAX.checked_shr(64 - 8 * text.len().min(8) as u32).unwrap_or(0);
            steps.push(Step { start: first_eight(text), mask, text: text.into(), to });
        }
    }

    /// Cuts the record at `at` into `cells`, and returns where it ends.
    #[inline]
    pub fn cut(&self, bytes: &[u8], mut at: usize, cells: &mut Vec<(ColumnId, Range<usize>)>) -> Option<usize> {
        cells.clear();
        let mut field = &self.fields[0];
        loop {
            let rest = bytes.get(at..)?;
            let start = first_eight(rest);
            let step = field.steps.iter().find(|step| {
                let len = step.text.len();
                start & step.mask == step.start
                    && (len <= 8 || rest.get(8..len).is_some_and(|r| same(r, &step.text[8..])))
            })?;
            at += step.text.len();
            if step.to == END {
                return Some(at);
            }
            field = &self.fields[step.to as usize];
            let (cell, end) = simple_value(bytes, at)?;
            cells.push((field.column?, cell));
            at = end;
        }
    }
}

#[inline(always)]
fn first_eight(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&eight) => u64::from_le_bytes(eight),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The text of a value that needs no unescaping, and where the value ends.
#[inline(always)]
fn simple_value(bytes: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let word = |word: &[u8]| bytes[at..].starts_with(word).then_some(at + word.len());
    let end = match *bytes.get(at)? {
        b'"' => {
            let end = find(bytes, at + 1, |eight: Eight| eight.equal(b'"') | eight.equal(b'\\') | eight.below(b' '));
            return (bytes.get(end) == Some(&b'"')).then_some((at + 1..end, end + 1));
        }
        b'n' => return word(b"null").map(|end| (end..end, end)),
        b't' => word(b"true"),
        b'f' => word(b"false"),
        b'N' => word(b"NaN"),
        b'[' => number_list_end(bytes, at),
        _ => number_end(bytes, at),
    }?;
    Some((at..end, end))
}

#[inline(always)]
fn number_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    let digits = |from: usize| {
        let mut end = from;
        while bytes.get(end).is_some_and(u8::is_ascii_digit) {
            end += 1;
        }
        (end > from).then_some(end)
    };
    at += usize::from(*bytes.get(at)? == b'-');
    at = if *bytes.get(at)? == b'0' { at + 1 } else { digits(at)? };
    if *bytes.get(at)? == b'.' {
        at = digits(at + 1)?;
    }
    if matches!(bytes.get(at)?, b'e' | b'E') {
        at = digits(at + 1 + usize::from(matches!(bytes.get(at + 1)?, b'+' | b'-')))?;
    }
    Some(at)
}

fn number_list_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at = number_end(bytes, at + 1 + usize::from(*bytes.get(at + 1)? == b' '))?;
        match bytes.get(at)? {
            b',' => {}
            b']' => return Some(at + 1),
            _ => return None,
        }
    }
}
