//! What the paths of several files say: the words in which they differ give each its benchmark, device and side.

use super::{
    file_names,
    path_words::{self, Kind, Word},
};
use crate::{
    column::Field,
    import::Table,
    roles::Sheet,
    sort::distinct,
    text::words::{is_hex_id, listed},
};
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
    all: Vec<Word<'a>>,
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
        has_counters: counts_up(all_words().filter(|word| word.kind == Kind::Counter)),
        has_counted_reruns: counts_up(all_words().filter(|word| word.kind == Kind::Rerun)),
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
    let mut words: Vec<Vec<Word>> = stems.clone().map(path_words::words).collect();
    // A word such as `base` or `new` is as often part of a name. It names a side only where another side is named too.
    let has_contrast = distinct(stems.clone().map(file_names::rank)).iter().filter(|&&rank| rank != 0).count() > 1;
    for of_file in words.iter_mut().filter(|_| !has_contrast) {
        let named_folders = of_file
            .iter()
            .filter(|word| word.kind == Kind::Name && of_file.last().is_some_and(|last| word.depth < last.depth));
        let named_depths: Vec<usize> = named_folders.map(|word| word.depth).collect();
        let is_in_name =
            |word: &&mut Word| word.kind == Kind::Side && named_depths.contains(&word.depth) && !is_plain_side(word);
        of_file.iter_mut().filter(is_in_name).for_each(|word| word.kind = Kind::Name);
    }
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
        let has_side_word = of_file.iter().any(|word| word.kind == Kind::Side && (has_contrast || is_plain_side(word)));
        paths.push(Path { stem, all: of_file.clone(), varying, has_side_word, sheet });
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

fn is_plain_side(word: &Word) -> bool {
    listed("before after", &word.text.to_lowercase())
}

/// Whether the numbers count up from 0 or 1, as those of reruns do, and sizes and the numbers of CI runs do not.
fn counts_up<'a>(words: impl Iterator<Item = &'a Word<'a>>) -> bool {
    let numbers: FxHashSet<usize> = words.filter_map(Word::number).collect();
    let first = usize::from(!numbers.contains(&0));
    numbers.len() > 1 && (first..first + numbers.len()).all(|number| numbers.contains(&number))
}

/// A branch's name, which has no digit as a commit or a version has, stands for other code each day.
fn is_fixed(revision: &str) -> bool {
    revision.is_empty() || revision.contains(|letter: char| letter.is_ascii_digit()) || is_hex_id(revision)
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
    has_counted_reruns: bool,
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
                || (matches!(word.kind, Kind::Name | Kind::Mark | Kind::Counter)
                    && values.iter().any(|value| spells(word.text, value)))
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
            let named: Vec<&Word> =
                path.all.iter().filter(|other| other.depth == word.depth && can_name(other)).collect();
            // Each word keeps the separator in front of it.
            let pieces = named
                .iter()
                .enumerate()
                .map(|(at, word)| &path.stem[word.range.start - usize::from(at > 0)..word.range.end]);
            benchmark = pieces.collect();
            benchmark_depths.push(word.depth);
        }

        let names_side = |word: &&Word| {
            !(is_setting(word)
                || (matches!(word.kind, Kind::Name | Kind::Device) && benchmark_depths.contains(&word.depth)))
        };
        let has_side =
            path.has_side_word || path.varying.iter().filter(names_side).any(|word| word.kind != Kind::Rerun);
        let stated = path.sheet.revisions.as_ref().filter(|revisions| !revisions.codes.contains(&0));
        let states_commit = stated.is_some_and(|revisions| revisions.labels.iter().all(|label| is_fixed(label)));
        let marks_rerun = |word: &&Word| match word.kind {
            Kind::Rerun => stated.is_some() || (has_side && (self.has_counted_reruns || word.text.starts_with("seed"))),
            Kind::Date => states_commit || path.has_side_word,
            Kind::Counter => path.has_side_word && self.has_counters,
            Kind::Side | Kind::Mark | Kind::Device | Kind::Name => false,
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
