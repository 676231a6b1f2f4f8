//! hyperfine's `--export-json`.

use crate::{
    column::Role,
    import::{
        HarnessReader, ReadFn, has_keys,
        rows::{Rows, fields, items, samples, text},
    },
};
use rustc_hash::FxHashMap;
use serde_json::Value;

pub static READER: HarnessReader = HarnessReader {
    name: "hyperfine",
    recognises: |head| has_keys(head, &["results", "command", "user", "times"]),
    read: ReadFn::Json(read),
};

fn read(document: &Value, rows: &mut Rows) {
    let (results, mut places) = (items(&document["results"]), Places::default());
    results.iter().for_each(|result| places.add(result));
    for result in results {
        let identify = |rows: &mut Rows| {
            rows.put(Role::Tag, "command", &places.template(result));
            fields(&result["parameters"]).for_each(|(name, value)| rows.put_value(Role::Setting, name, value));
        };
        let times = items(&result["times"]);
        let succeeded = |run: &usize| items(&result["exit_codes"]).get(*run).is_none_or(|code| code == 0);
        let good: Vec<f64> = (0..times.len()).filter(succeeded).filter_map(|run| times[run].as_f64()).collect();
        if good.len() < times.len() {
            identify(rows);
            rows.end_failed("a run exited with an error");
        }
        if !good.is_empty() {
            identify(rows);
            rows.metric("times", "s", &samples(good));
            for key in ["user", "system"] {
                rows.metric(key, "s", &text(&result[key]));
            }
            rows.end();
        }
    }
}

/// The words of a result's command, and the characters between them.
fn pieces(result: &Value) -> Vec<String> {
    let is_inside = |c: char| c.is_alphanumeric() || c == '.';
    let letters: Vec<char> = text(&result["command"]).chars().collect();
    letters.chunk_by(|a, b| is_inside(*a) && is_inside(*b)).map(String::from_iter).collect()
}

fn blanked(piece: &str, name: &str, value: &Value) -> Option<String> {
    let value = text(value);
    piece.contains(&*value).then(|| piece.replacen(&*value, &format!("{{{name}}}"), 1))
}

/// A parameter in commands of some length: anywhere, or at one place with the piece that it blanks there.
type Place<'a> = (&'a str, usize, Option<(usize, String)>);

/// For each place: the first value seen there, and whether there was another.
#[derive(Default)]
struct Places<'a>(FxHashMap<Place<'a>, (&'a Value, bool)>);

impl<'a> Places<'a> {
    fn add(&mut self, result: &'a Value) {
        let pieces = pieces(result);
        for (name, value) in fields(&result["parameters"]) {
            let within = pieces.iter().enumerate().filter_map(|(at, piece)| Some((at, blanked(piece, name, value)?)));
            for place in within.map(Some).chain([None]) {
                let (first, has_other) = self.0.entry((name, pieces.len(), place)).or_insert((value, false));
                *has_other |= *first != value;
            }
        }
    }

    /// The command with its parameters' values put back to `{name}`. A value may also occur by chance (`8` in
    /// `bench 8 -j 8`), so an occurrence counts only if a result with another value has that in the same place.
    fn template(&self, result: &'a Value) -> String {
        let mut pieces = pieces(result);
        let length = pieces.len();
        for (name, value) in fields(&result["parameters"]) {
            let varies = |place| self.0.get(&(name.as_str(), length, place)).is_some_and(|seen| seen.1);
            for (at, piece) in pieces.iter_mut().enumerate() {
                let is_placed = |blanked: &String| !varies(None) || varies(Some((at, blanked.clone())));
                if let Some(blanked) = blanked(piece, name, value).filter(is_placed) {
                    *piece = blanked;
                }
            }
        }
        pieces.concat()
    }
}
