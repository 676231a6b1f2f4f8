//! Reads a file a slice at a time, and joins the parts.

use super::{
    Column, Refusal, Source, Table,
    builder::{Builder, Chunk},
    delimited, json,
    limits::{self, Limits},
    sniff::{HEAD_BYTES, Layout, sniff},
    source::{self, Cursor},
};
use crate::text::words;
use encoding_rs::UTF_8;
use memchr::{memchr, memchr_iter, memrchr};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::io::Read;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Links name a file by the sum of the hashes of blocks of this size, so it must not change.
const HASH_BLOCK: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Slicing {
    /// A multiple of the hash block, wherever the hash matters.
    pub slice_bytes: usize,
    /// Read the whole file as part 0, since its slices depend on each other.
    pub in_order: bool,
    pub limits: Limits,
}

impl Default for Slicing {
    fn default() -> Self {
        Self { slice_bytes: 8 * HASH_BLOCK, in_order: false, limits: Limits::default() }
    }
}

impl Slicing {
    pub fn parts(&self, size: u64) -> u32 {
        size.div_ceil(self.slice_bytes as u64).max(1) as u32
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Part {
    format: String,
    by_entry: bool,
    hash: u64,
    chunks: Vec<Chunk>,
    /// The next slice cannot be read alone: this one ends inside quotes, or changed the header.
    entangled: bool,
}

impl Part {
    pub fn bytes(&self) -> u64 {
        self.chunks.iter().map(chunk_bytes).sum()
    }
}

fn chunk_bytes(chunk: &Chunk) -> u64 {
    let cells: u64 = chunk.columns.iter().flat_map(|column| &column.segments).map(|segment| segment.bytes()).sum();
    cells + 4 * chunk.lines.len() as u64
}

/// Reads the lines that start in slice `index`. A file that cannot be sliced is read whole as part 0, and its other
/// parts only add to the hash. `buffer` is scratch space, kept between calls to spare fresh pages.
pub fn read_part(source: &dyn Source, index: u32, slicing: Slicing, buffer: &mut Vec<u8>) -> Result<Part, Refusal> {
    let (layout, sliceable) = read_head(source)?;
    let start = u64::from(index) * slicing.slice_bytes as u64;
    let mut part = Part { format: layout.name().into(), ..Part::default() };
    let lines = read_slice(source, start, slicing, sliceable && !slicing.in_order, buffer, &mut part.hash)?;
    if sliceable && !slicing.in_order {
        let mut out = Builder::default();
        let mut reader = Reader::new(&layout, start + lines.start as u64 - u64::from(start > 0), &mut out)?;
        let text = &buffer[lines];
        part.chunks.push(reader.read(text, true, &mut out)?.1);
        if let Reader::Delimited { rows, .. } = reader {
            let is_last = index + 1 == slicing.parts(source.size());
            part.entangled = !is_last && (rows.header_changed || memchr_iter(b'"', text).count() % 2 == 1);
        }
    } else if index == 0 {
        read_in_order(source, &layout, slicing, buffer, &mut part)?;
    }
    Ok(part)
}

fn read_head(source: &dyn Source) -> Result<(Layout, bool), Refusal> {
    let (text, plain) = source::open(Cursor { source, offset: 0 }, HEAD_BYTES).map_err(source::refusal)?;
    let mut head = Vec::with_capacity(HEAD_BYTES);
    text.take(HEAD_BYTES as u64).read_to_end(&mut head).map_err(source::refusal)?;
    let old_mac = mend_line_ends(&mut head);
    let layout = sniff(&UTF_8.decode_without_bom_handling(&head).0, head.len() < HEAD_BYTES)?;
    let has_lines = matches!(layout, Layout::JsonLines | Layout::Delimited(_));
    Ok((layout, plain && has_lines && !old_mac))
}

/// Turns lone carriage returns into line feeds in text that has no other line ends, and tells whether it did.
fn mend_line_ends(bytes: &mut [u8]) -> bool {
    let lone = memchr(b'\n', bytes).is_none() && memchr(b'\r', bytes).is_some_and(|at| at + 1 < bytes.len());
    if lone {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    lone
}

/// Reads the slice at `start` into `buffer`, with the byte before it and the rest of its last line, and hashes it.
/// Returns where its lines are.
fn read_slice(
    source: &dyn Source,
    start: u64,
    slicing: Slicing,
    finish_line: bool,
    buffer: &mut Vec<u8>,
    hash: &mut u64,
) -> Result<std::ops::Range<usize>, Refusal> {
    const OVERHANG: usize = 16 << 10;
    let before = usize::from(start > 0);
    let mut cursor = Cursor { source, offset: start - before as u64 };
    let mut filled = fill(&mut cursor, buffer, 0, before + slicing.slice_bytes + OVERHANG)?;
    let end = filled.min(before + slicing.slice_bytes);
    for (block, at) in buffer[before.min(end)..end].chunks(HASH_BLOCK).zip(start / HASH_BLOCK as u64..) {
        *hash = hash.wrapping_add(xxh3_64_with_seed(block, at));
    }
    let first = if start == 0 { 0 } else { memchr(b'\n', &buffer[..end]).map_or(end, |at| at + 1) };
    if first == end || !finish_line {
        return Ok(end..end);
    }
    let mut searched = end - 1;
    loop {
        if let Some(at) = memchr(b'\n', &buffer[searched..filled]) {
            return slicing.limits.check_line(searched + at + 1 - end).map(|()| first..searched + at + 1);
        }
        slicing.limits.check_line(filled - end)?;
        searched = filled;
        filled = fill(&mut cursor, buffer, filled, filled + slicing.slice_bytes.max(OVERHANG))?;
        if filled == searched {
            return Ok(first..filled);
        }
    }
}

/// Reads until `buffer` holds `wanted` bytes or the input ends, and returns how many it holds.
fn fill(input: &mut dyn Read, buffer: &mut Vec<u8>, mut filled: usize, wanted: usize) -> Result<usize, Refusal> {
    while filled < wanted {
        if buffer.len() == filled {
            buffer.resize(wanted.min((filled * 16).max(HEAD_BYTES)), 0);
        }
        let end = wanted.min(buffer.len());
        match input.read(&mut buffer[filled..end]).map_err(source::refusal)? {
            0 => break,
            length => filled += length,
        }
    }
    Ok(filled)
}

fn read_in_order(source: &dyn Source, layout: &Layout, slicing: Slicing, buffer: &mut Vec<u8>, part: &mut Part) -> Result<(), Refusal> {
    let Slicing { slice_bytes, limits, .. } = slicing;
    let read_ahead = (source.size() as usize).clamp(16, HASH_BLOCK);
    let (mut text, _) = source::open(Cursor { source, offset: 0 }, read_ahead).map_err(source::refusal)?;
    let mut out = Builder::default();
    if let Layout::Whole(format) = layout {
        let filled = fill(&mut text, buffer, 0, limits.line_bytes + 1)?;
        limits.check_line(filled)?;
        mend_line_ends(&mut buffer[..filled]);
        let text = UTF_8.decode_without_bom_handling_and_without_replacement(&buffer[..filled]).ok_or(Refusal::NotText)?;
        part.by_entry = format.read(&text, &mut out)?;
        part.chunks.push(out.take(0));
        return Ok(());
    }
    let mut reader = Reader::new(layout, 0, &mut out)?;
    let (mut kept, mut held) = (0, 0);
    loop {
        // Doubling keeps the work linear where one record spans many slices.
        let wanted = kept + slice_bytes.max(kept);
        let filled = fill(&mut text, buffer, kept, wanted)?;
        let last = filled < wanted;
        mend_line_ends(&mut buffer[..filled]);
        let (read, chunk) = reader.read(&buffer[..filled], last, &mut out)?;
        held += chunk_bytes(&chunk);
        part.chunks.push(chunk);
        if last {
            return Ok(());
        }
        buffer.copy_within(read..filled, 0);
        kept = filled - read;
        limits.check_line(kept)?;
        // The parts are copied once on their way to the engine, so one worker may hold half of the memory.
        limits.check_memory(2 * held)?;
    }
}

enum Reader {
    Lines(json::Reader),
    Stream(json::Reader),
    Delimited { rows: Box<delimited::Reader>, above: usize, titles: Vec<u32> },
}

impl Reader {
    /// `offset` is where in the text the reader starts.
    fn new(layout: &Layout, offset: u64, out: &mut Builder) -> Result<Self, Refusal> {
        Ok(match layout {
            Layout::Delimited(header) => Self::Delimited {
                rows: Box::new(delimited::Reader::new(header, out)?),
                above: (header.end as u64).saturating_sub(offset) as usize,
                titles: if offset == 0 { header.titles.clone() } else { Vec::new() },
            },
            Layout::JsonStream => Self::Stream(json::Reader::default()),
            _ => Self::Lines(json::Reader::default()),
        })
    }

    /// Reads the records that are whole, or all if `last` is set. Returns how many bytes they took.
    fn read(&mut self, bytes: &[u8], last: bool, out: &mut Builder) -> Result<(usize, Chunk), Refusal> {
        let end = if last { bytes.len() } else { self.whole_records(bytes) };
        let (text, undecodable) = UTF_8.decode_without_bom_handling(&bytes[..end]);
        let (read, lines) = match self {
            Self::Lines(reader) => (end, reader.read_lines(&text, undecodable, out)?),
            Self::Stream(_) if undecodable => return Err(Refusal::NotText),
            Self::Stream(reader) => reader.read_stream(&text, last, out)?,
            Self::Delimited { rows, above, titles } => {
                titles.drain(..).for_each(|line| out.problems.add("text above the header", line));
                let (skipped, text) = text.split_at_checked(*above).unwrap_or((&text, ""));
                *above = above.saturating_sub(skipped.len());
                (end, rows.read(text, skipped.matches('\n').count() as u32, undecodable, out)?)
            }
        };
        Ok((read, out.take(lines)))
    }

    fn whole_records(&self, bytes: &[u8]) -> usize {
        let after_last = |byte, within: &[u8]| memrchr(byte, within).map_or(0, |at| at + 1);
        let end = after_last(if matches!(self, Self::Stream(_)) { b'}' } else { b'\n' }, bytes);
        if !matches!(self, Self::Delimited { .. }) || memchr_iter(b'"', &bytes[..end]).count() % 2 == 0 {
            return end;
        }
        // Inside quotes: back up to the last line end outside them. A stray quote far above is no such case.
        const LONGEST_CELL: usize = 1 << 20;
        let (mut at, mut inside) = (end, true);
        while inside && at > 0 && end - at < LONGEST_CELL {
            let start = after_last(b'\n', &bytes[..at - 1]);
            inside ^= memchr_iter(b'"', &bytes[start..at]).count() % 2 == 1;
            at = start;
        }
        if inside { end } else { at }
    }
}

pub enum Assembly {
    Table(Table),
    /// The slices could not be read apart. Read the file again with [`Slicing::in_order`].
    Entangled,
}

/// Joins the parts of a file, given in order.
pub fn assemble(name: &str, size: u64, parts: Vec<Part>) -> Result<Assembly, Refusal> {
    if parts.iter().any(|part| part.entangled) {
        return Ok(Assembly::Entangled);
    }
    let mut table = Table { name: name.into(), size, ..Table::default() };
    let (mut by_name, mut columns) = (FxHashMap::<String, usize>::default(), Vec::<Column>::new());
    table.lines.reserve_exact(parts.iter().flat_map(|part| &part.chunks).map(|chunk| chunk.lines.len()).sum());
    let mut lines_before = 0;
    for part in parts {
        table.hash = table.hash.wrapping_add(part.hash);
        table.by_entry |= part.by_entry;
        table.format = part.format;
        for chunk in part.chunks {
            for mut column in chunk.columns {
                column.segments.iter_mut().for_each(|segment| segment.first_row = table.rows() as u32);
                match *by_name.entry(column.name.clone()).or_insert(columns.len()) {
                    at if at < columns.len() => columns[at].segments.append(&mut column.segments),
                    _ => columns.push(column),
                }
            }
            limits::check_columns(columns.len())?;
            table.lines.extend(chunk.lines.iter().map(|line| line + lines_before));
            table.problems.append(&chunk.problems, lines_before);
            lines_before += chunk.line_count;
        }
    }
    table.columns = join_spellings(columns);
    super::formats::expand_embedded(&mut table)?;
    Ok(Assembly::Table(table))
}

/// Joins `Seq Len` with `seq_len`. Two names that share a row, such as `B` and `b`, are two columns.
fn join_spellings(columns: Vec<Column>) -> Vec<Column> {
    let (mut by_key, mut joined) = (FxHashMap::<String, usize>::default(), Vec::<Column>::new());
    for mut column in columns {
        match *by_key.entry(words::key(&column.name)).or_insert(joined.len()) {
            at if joined.get(at).is_some_and(|first| first.declared == column.declared && !first.overlaps(&column)) => {
                joined[at].segments.append(&mut column.segments);
            }
            _ => joined.push(column),
        }
    }
    joined
}

/// Reads a whole file on this thread.
pub fn read_whole(name: &str, source: &dyn Source, slicing: Slicing) -> Result<Table, Refusal> {
    let mut buffer = Vec::new();
    let parts = (0..slicing.parts(source.size())).map(|index| read_part(source, index, slicing, &mut buffer));
    match assemble(name, source.size(), parts.collect::<Result<_, _>>()?)? {
        Assembly::Table(table) => Ok(table),
        Assembly::Entangled => read_whole(name, source, Slicing { in_order: true, ..slicing }),
    }
}
