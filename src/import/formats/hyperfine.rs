//! hyperfine's `--export-json`.

use super::{
    Format, Reader, Rows, has_keys,
    rows::{fields, items, samples, text},
};
use crate::column::Role;
use serde_json::Value;

pub static FORMAT: Format = Format {
    name: "hyperfine",
    recognises: |head| has_keys(head, &["results", "command", "user", "times"]),
    reader: Reader::Json(read),
};

fn read(document: &Value, rows: &mut Rows) {
    let results = items(&document["results"]);
    for result in results {
        let identify = |rows: &mut Rows| {
            rows.put(Role::Tag, "command", &template(result, results));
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

/// The command with its parameters' values put back to `{name}`. A value may also occur by chance (`8` in
/// `bench 8 -j 8`), so each occurrence counts only if the other results have their own value in that place.
fn template(result: &Value, results: &[Value]) -> String {
    let pieces = |result: &Value| -> Vec<String> {
        let is_inside = |c: char| c.is_alphanumeric() || c == '.';
        let letters: Vec<char> = text(&result["command"]).chars().collect();
        letters.chunk_by(|a, b| is_inside(*a) && is_inside(*b)).map(String::from_iter).collect()
    };
    let mut own = pieces(result);
    if fields(&result["parameters"]).next().is_none() {
        return own.concat();
    }
    let others: Vec<_> =
        results.iter().map(|other| (other, pieces(other))).filter(|other| other.1.len() == own.len()).collect();
    for (at, piece) in own.iter_mut().enumerate() {
        for (name, value) in fields(&result["parameters"]) {
            let blank = |piece: &str, value: &Value| piece.replacen(&*text(value), &format!("{{{name}}}"), 1);
            let blanked = blank(piece, value);
            let mut differing = others.iter().filter(|(other, _)| other["parameters"][name] != *value).peekable();
            if differing.peek().is_none()
                || differing.any(|(other, pieces)| blank(&pieces[at], &other["parameters"][name]) == blanked)
            {
                *piece = blanked;
            }
        }
    }
    own.concat()
}
