//! Sample summaries: key columns, `sample_num`, the mean and median of each metric, then every sample of each.
//! Rows are longer than the header, since each of its last names stands for `sample_num` cells.

use crate::{
    column::Role,
    import::{
        Cause, HarnessReader, Quoted, ReadFn,
        rows::{Rows, samples},
    },
    stats,
};

/// Starts the header of the summaries that Benchscope writes. Their other names carry a role or a unit.
pub const MARK: &str = "benchmark,rev,host,hardware,";

pub static READER: HarnessReader = HarnessReader {
    name: "sample summary",
    recognises: |head| head.starts_with(MARK) && head.lines().next().is_some_and(|line| line.contains(",sample_num,")),
    read: ReadFn::Text(|text, rows| read(text, rows, put_key, split_unit)),
};

fn put_key(name: &str, cell: &str, rows: &mut Rows) {
    let (role, name) = match (name, name.split_once('.')) {
        (_, Some(("shape", name))) => (Role::Axis, name),
        (_, Some(("tags", name))) => (Role::Tag, name),
        ("benchmark", _) => (Role::Benchmark, name),
        ("rev", _) => (Role::Revision, name),
        ("host", _) => (Role::Host, name),
        ("hardware", _) => (Role::Hardware, name),
        _ => (Role::Note, name),
    };
    rows.put(role, name, unguarded(cell));
}

/// Undoes the apostrophe that keeps a spreadsheet from running a cell.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

fn split_unit(name: &str) -> (&str, &str) {
    let name = unguarded(name);
    name.strip_suffix(']').and_then(|name| name.rsplit_once(" [")).unwrap_or((name, ""))
}

pub fn read(text: &str, rows: &mut Rows, put_key: fn(&str, &str, &mut Rows), split_unit: fn(&str) -> (&str, &str)) {
    let mut names: Vec<String> = Vec::new();
    let mut record = String::new();
    let mut splitter = Quoted::new(b',');
    rows.each_line(text, |line, rows| {
        record.push_str(line);
        if record.matches('"').count() % 2 == 1 {
            return record.push('\n');
        }
        let cells = splitter.split(&std::mem::take(&mut record));
        if cells.iter().any(|cell| cell == "sample_num") {
            names = cells;
        } else if let Some(keys) = names.iter().position(|name| name == "sample_num").filter(|_| !line.is_empty()) {
            let metrics = &names[names.len() - (names.len() - keys - 1) / 3..];
            match slice_samples(&cells, keys, metrics.len()) {
                Err(cause) => rows.skip(cause),
                Ok(lists) => {
                    names[..keys].iter().zip(&cells).for_each(|(name, cell)| put_key(name, cell, rows));
                    for (name, list) in metrics.iter().zip(lists) {
                        let (name, unit) = split_unit(name);
                        rows.metric(name, unit, &samples(list));
                    }
                    rows.end();
                }
            }
        }
    });
}

/// The samples of each metric, checked against the row's length, means and medians.
fn slice_samples(cells: &[String], keys: usize, metrics: usize) -> Result<Vec<Vec<f64>>, Cause> {
    let count: usize =
        cells.get(keys).and_then(|cell| cell.parse().ok()).filter(|&count| count > 0).ok_or(Cause::BadSampleCount)?;
    if count.checked_add(2).and_then(|each| each.checked_mul(metrics)) != Some(cells.len() - keys - 1) {
        return Err(Cause::WrongSampleCount);
    }
    let (summaries, lists) = cells[keys + 1..].split_at(2 * metrics);
    let lists = lists.chunks(count).zip(summaries.chunks(2)).map(|(cells, stated)| {
        let list: Vec<f64> =
            cells.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.parse().unwrap_or(f64::NAN)).collect();
        let agrees = |stated: &str, found: f64| {
            stated.parse().is_ok_and(|stated: f64| (stated - found).abs() <= 1e-4 * found.abs())
        };
        let is_checked = !list.is_empty() && list.iter().all(|value| value.is_finite());
        let is_sound = !is_checked
            || (agrees(&stated[0], stats::mean(&list)) && agrees(&stated[1], stats::median_of(list.iter().copied())));
        if is_sound { Ok(list) } else { Err(Cause::WrongAverage) }
    });
    lists.collect()
}
