//! What the names of files say: their benchmark, their revision and their order.

use crate::{
    import::Table,
    sort::Sort,
    text::words::{self, listed},
};
use std::sync::Arc;

const EXTENSIONS: &str = "gz zst zstd jsonl ndjson json csv tsv txt log out js data";
const EARLIER: &str = "before old base baseline ref reference";
const LATER: &str = "after new cmp change changed patched candidate";

/// The benchmark of files whose names give none.
pub const UNNAMED: &str = "results";

/// A file's path without its extensions.
pub fn stem(mut name: &str) -> &str {
    while let Some((rest, _)) =
        name.rsplit_once('.').filter(|(rest, end)| !rest.is_empty() && listed(EXTENSIONS, &end.to_lowercase()))
    {
        name = rest;
    }
    name
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(['-', '_', ' ', '.', '/', '(', ')', ':']).filter(|part| !part.is_empty())
}

/// A date, a time or a number, also with a letter or word such as `run` in front.
fn is_number(part: &str) -> bool {
    let lower = part.to_lowercase();
    let digits = ["run", "rev", "try", "v", "r"].iter().find_map(|word| lower.strip_prefix(word)).unwrap_or(&lower);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| c.is_ascii_digit() || c == 't' || c == 'z')
}

fn marks_a_run(part: &str) -> bool {
    let lower = part.to_lowercase();
    is_number(part)
        || listed(EARLIER, &lower)
        || listed(LATER, &lower)
        || (words::is_hex_id(part) && part.contains(|c: char| c.is_ascii_digit()))
}

/// The name of the benchmark in a file that names none: `matmul` for `runs/matmul-2026-03-01.jsonl`.
pub fn benchmark(name: &str) -> String {
    let base = stem(name).rsplit('/').next().unwrap_or(name);
    let kept: String =
        base.split_inclusive(['-', '_', ' ', '.']).filter(|piece| !parts(piece).all(marks_a_run)).collect();
    let kept = kept.trim_end_matches(['-', '_', ' ', '.']);
    if kept.is_empty() { UNNAMED.into() } else { kept.into() }
}

/// What is left of a path without its benchmark: `before` for `matmul-before.jsonl` and for `before/matmul.jsonl`.
pub fn run_name(name: &str) -> String {
    let (folder, base) = stem(name).rsplit_once('/').unwrap_or(("", stem(name)));
    let marks = parts(base).filter(|part| marks_a_run(part));
    let name_parts: Vec<&str> =
        folder.rsplit('/').next().filter(|folder| !folder.is_empty()).into_iter().chain(marks).collect();
    if name_parts.is_empty() { stem(name).into() } else { name_parts.join("-") }
}

pub fn differ_only_by_number(a: &str, b: &str) -> bool {
    parts(stem(a)).filter(|part| !is_number(part)).eq(parts(stem(b)).filter(|part| !is_number(part)))
}

/// Below zero for a name such as `before`, above for `after`.
pub fn rank(name: &str) -> i8 {
    let has = |list| parts(&name.to_lowercase()).any(|part| listed(list, part));
    i8::from(has(LATER))
        - i8::from(has(EARLIER) || parts(stem(name)).last().is_some_and(|last| listed("main master", last)))
}

/// Sorts files so that nothing depends on the order in which they were dropped.
pub fn in_order(tables: &mut [Arc<Table>]) {
    tables.order_by(|a, b| {
        rank(&a.name)
            .cmp(&rank(&b.name))
            .then_with(|| words::natural_order(stem(&a.name), stem(&b.name)))
            .then(a.hash.cmp(&b.hash))
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_name_benchmarks() {
        for (file, name) in [
            ("runs/matmul-2026-03-01.jsonl.gz", "matmul"),
            ("flash_attn_5cd8ea4_after.csv", "flash_attn"),
            ("before.json", "results"),
            ("resnet50 (2).csv", "resnet50"),
        ] {
            assert_eq!(benchmark(file), name);
        }
        assert_eq!(run_name("before/matmul.jsonl"), "before");
    }
}
