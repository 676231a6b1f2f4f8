//! What the paths of several files say: the words in which they differ give each its benchmark, device and side.

use super::{
    file_names,
    path_words::{self, Kind, Word},
};
use crate::{column::Field, import::Table, roles::Sheet, sort::distinct, text::words::listed};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A file of such a name leaves the naming to its folder.
const GENERIC: &str =
    "results result output out bench benchmark benchmarks data log metrics summary report timings perf stats";

pub struct PathReading {
    /// For rows that name none.
    pub benchmark: String,
    /// Set only where the paths name several.
    pub device: Option<String>,
    /// Equal only for files that are reruns of one thing.
    pub identity: String,
    /// Its identity without the benchmark, the device, and the settings that the file states anyway.
    pub side: String,
}

/// One file's path, with the words that not all files share.
struct Path<'a> {
    stem: &'a str,
    varying: Vec<Word<'a>>,
    has_side_word: bool,
    sheet: &'a Sheet,
}

pub fn read(tables: &[Arc<Table>], sheets: &[Sheet]) -> Vec<PathReading> {
    let paths = paths(tables, sheets);
    let all_words = || paths.iter().flat_map(|path| &path.varying);
    let devices = distinct(all_words().filter(|word| word.kind == Kind::Device).map(|word| word.text.to_lowercase()));
    let siblings = Siblings {
        has_devices: devices.len() > 1,
        side_depths: all_words()
            .filter(|word| word.kind == Kind::Side || file_names::is_trunk(word.text))
            .map(|word| word.depth)
            .collect(),
        swept_fields: swept_fields(sheets),
        has_counters: has_counters(&paths),
    };
    let mut readings: Vec<PathReading> = paths.iter().map(|path| siblings.read(path)).collect();
    // Paths such as `a.csv` and `a.jsonl`, or `a-b` and `b-a`, have the same words, which is no sign of a rerun.
    let mut counts = FxHashMap::<String, usize>::default();
    paths.iter().for_each(|path| *counts.entry(join(path.varying.iter())).or_default() += 1);
    for ((reading, path), table) in readings.iter_mut().zip(&paths).zip(tables) {
        if counts[&join(path.varying.iter())] > 1 {
            reading.identity.clone_from(&table.name);
        }
    }
    readings
}

fn paths<'a>(tables: &'a [Arc<Table>], sheets: &'a [Sheet]) -> Vec<Path<'a>> {
    let stems = tables.iter().map(|table| file_names::stem(&table.name));
    let words: Vec<Vec<Word>> = stems.clone().map(path_words::words).collect();
    let is_last = |word: &Word, all: &[Word]| all.last().is_some_and(|last| last.depth == word.depth);
    // A word is shared if all files have it as often, in their folders or in their own names.
    let count = |word: &Word, of: &[Word], all: &[Word]| {
        all.iter().filter(|other| other.text == word.text && is_last(other, all) == is_last(word, of)).count()
    };
    let mut verdicts = FxHashMap::default();
    let mut paths = Vec::new();
    for ((stem, of_file), sheet) in stems.zip(&words).zip(sheets) {
        let mut varying = of_file.clone();
        varying.retain(|word| {
            let varies = || words.iter().any(|other| count(word, of_file, other) != count(word, of_file, of_file));
            *verdicts.entry((word.text, is_last(word, of_file))).or_insert_with(varies)
        });
        paths.push(Path { stem, varying, has_side_word: of_file.iter().any(|word| word.kind == Kind::Side), sheet });
    }
    paths
}

/// The settings that have one value throughout a file.
fn constants(sheet: &Sheet) -> impl Iterator<Item = (&Field, &str)> {
    sheet.dims.iter().filter_map(|dim| {
        let mut labels = dim.coded.labels.iter().filter(|label| !label.is_empty());
        let first = labels.next()?;
        labels.all(|label| label == first).then_some((&dim.field, first.as_str()))
    })
}

/// The settings that are constant in a file, and differ between files.
fn swept_fields(sheets: &[Sheet]) -> FxHashSet<String> {
    let mut firsts = FxHashMap::default();
    let settings = sheets.iter().flat_map(constants).map(|(field, label)| (field.key(), label));
    settings.filter(|(key, label)| firsts.entry(key.clone()).or_insert(*label) != label).map(|(key, _)| key).collect()
}

/// Whether the bare numbers beside side words count up from 0 or 1, as reruns do and sizes do not.
fn has_counters(paths: &[Path]) -> bool {
    let words = paths.iter().filter(|path| path.has_side_word).flat_map(|path| &path.varying);
    let numbers: FxHashSet<usize> =
        words.filter(|word| word.kind == Kind::Mark).filter_map(|word| word.text.parse().ok()).collect();
    let first = usize::from(!numbers.contains(&0));
    numbers.len() > 1 && (first..first + numbers.len()).all(|number| numbers.contains(&number))
}

/// Whether a word such as `bs8`, `2.5qps`, `infqps` or `fp16` spells a setting's value.
fn spells(word: &str, value: &str) -> bool {
    let number = word.trim_matches(char::is_alphabetic).parse::<f64>();
    word.eq_ignore_ascii_case(value)
        || number.is_ok_and(|number| value.parse() == Ok(number))
        || (value == "inf" && word.starts_with(value))
}

/// What all the paths show together.
struct Siblings {
    has_devices: bool,
    /// Folders at these depths are sides, since some are named like one.
    side_depths: FxHashSet<usize>,
    swept_fields: FxHashSet<String>,
    has_counters: bool,
}

impl Siblings {
    fn read(&self, path: &Path) -> PathReading {
        let values: Vec<&str> = constants(path.sheet)
            .filter(|(field, _)| self.swept_fields.contains(&field.key()))
            .map(|(_, value)| value)
            .collect();
        let is_device = |word: &Word| self.has_devices && word.kind == Kind::Device;
        let is_setting = |word: &Word| {
            is_device(word)
                || (matches!(word.kind, Kind::Name | Kind::Mark) && values.iter().any(|value| spells(word.text, value)))
        };

        // A number is no part of a benchmark's name, so one takes the place of each word that must not be.
        let mut name = path.stem.to_owned();
        for word in path.varying.iter().rev().filter(|word| is_setting(word) || word.kind == Kind::Rerun) {
            name.replace_range(word.range.clone(), "0");
        }
        let mut benchmark = file_names::benchmark(&name);
        let file_depth = path.stem.matches('/').count();
        let mut benchmark_depths = vec![file_depth];
        let can_name = |word: &&Word| {
            word.kind == Kind::Name
                && word.depth < file_depth
                && !self.side_depths.contains(&word.depth)
                && !is_setting(word)
        };
        let has_field = path.sheet.dims.iter().any(|dim| dim.field == Field::Benchmark);
        if let Some(word) =
            path.varying.iter().rfind(can_name).filter(|_| !has_field && listed(GENERIC, &benchmark.to_lowercase()))
        {
            benchmark = file_names::benchmark(name.split('/').nth(word.depth).unwrap_or_default());
            benchmark_depths.push(word.depth);
        }

        let names_side = |word: &&Word| {
            !(is_setting(word)
                || (matches!(word.kind, Kind::Name | Kind::Device) && benchmark_depths.contains(&word.depth)))
        };
        let has_side =
            path.has_side_word || path.varying.iter().filter(names_side).any(|word| word.kind != Kind::Rerun);
        let states_revision = path.sheet.revisions.as_ref().is_some_and(|revisions| !revisions.codes.contains(&0));
        let marks_rerun = |word: &&Word| match word.kind {
            Kind::Rerun => states_revision || has_side,
            Kind::Date => states_revision || path.has_side_word,
            Kind::Mark => path.has_side_word && self.has_counters && word.text.parse::<usize>().is_ok(),
            Kind::Side | Kind::Device | Kind::Name => false,
        };
        let kept = || path.varying.iter().filter(|word| !marks_rerun(word));
        PathReading {
            benchmark,
            device: path.varying.iter().rfind(|word| is_device(word)).map(|word| word.text.to_uppercase()),
            identity: join(kept()),
            side: join(kept().filter(names_side)),
        }
    }
}

fn join<'a>(words: impl Iterator<Item = &'a Word<'a>>) -> String {
    words.map(|word| word.text).collect::<Vec<_>>().join("-")
}
