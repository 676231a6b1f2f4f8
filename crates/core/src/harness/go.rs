//! The output of `go test -bench`.

use crate::{
    column::Role,
    import::{Cause, HarnessReader, ReadFn, rows::Rows},
    metric::Better,
};
use std::collections::BTreeMap;

pub static READER: HarnessReader = HarnessReader {
    name: "Go",
    recognises: |head| head.lines().any(|line| result(line).is_some()),
    read: ReadFn::Text(read),
};

/// The name of a result line, and its values and units in turn.
fn result(line: &str) -> Option<(&str, Vec<&str>)> {
    let mut cells = line.strip_prefix("Benchmark").map(|_| line.split_whitespace())?;
    let name = cells.next()?;
    cells.next()?.parse::<u64>().ok()?;
    let pairs: Vec<&str> = cells.collect();
    let is_whole = !pairs.is_empty() && pairs.chunks(2).all(|pair| pair.len() == 2 && pair[0].parse::<f64>().is_ok());
    is_whole.then_some((name, pairs))
}

fn read(text: &str, rows: &mut Rows) {
    let (mut settings, mut directions) = (BTreeMap::<String, String>::new(), BTreeMap::new());
    // A note labels a run. Only a file with several needs it to tell its runs apart.
    let mut notes = text.lines().filter(|line| line.starts_with("note:"));
    let note_role =
        if notes.next().is_some_and(|first| notes.any(|note| note != first)) { Role::Revision } else { Role::Note };
    rows.each_line(text, |line, rows| {
        if let Some((name, pairs)) = result(line) {
            let (name, procs) =
                name.rsplit_once('-').filter(|(_, procs)| procs.parse::<u32>().is_ok()).unwrap_or((name, ""));
            let mut parts = name.split('/');
            rows.put(Role::Benchmark, "name", parts.next().unwrap_or_default());
            rows.name_parts(parts, '=');
            rows.put(Role::Axis, "procs", procs);
            for (key, value) in &settings {
                let role = match key.as_str() {
                    "pkg" | "goos" | "goarch" => Role::Tag,
                    "cpu" => Role::Hardware,
                    "commit" => Role::Revision,
                    "commit-time" => Role::Order,
                    "date" => Role::Date,
                    "note" if !settings.contains_key("commit") => note_role,
                    _ => Role::Note,
                };
                rows.put(role, key, value);
            }
            pairs
                .chunks(2)
                .for_each(|pair| rows.metric_with(pair[1], pair[1], directions.get(pair[1]).copied(), false, pair[0]));
            rows.end();
        } else if let Some(failed) = line.strip_prefix("--- FAIL: Benchmark") {
            rows.skip(Cause::BenchmarkFailed { name: format!("Benchmark{failed}") });
        } else if line.starts_with("Benchmark") && line.contains(char::is_whitespace) {
            rows.skip(Cause::NoResult);
        } else if let Some((unit, metadata)) = line.strip_prefix("Unit ").and_then(|rest| rest.split_once(' ')) {
            let stated = [("better=higher", Better::Higher), ("better=lower", Better::Lower)];
            directions.extend(
                stated.iter().filter(|(text, _)| metadata.contains(text)).map(|&(_, better)| (unit.to_owned(), better)),
            );
        } else if let Some((key, value)) = line.split_once(':')
            && key.starts_with(char::is_lowercase)
            && !key.contains(|c: char| c.is_whitespace() || c.is_uppercase())
        {
            settings.insert(key.into(), value.trim().into());
        }
    });
}
