//! Gives every measurement a benchmark, and perhaps a device, from its own fields or from its file's path.

use super::{
    file_names,
    paths::PathReading,
    reading::{Combine, Reading},
};
use crate::{
    column::Field,
    import::{Coded, Table},
    roles::{Sheet, SheetDim},
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Whether each name is that of several files. Such names are not all that tells the files apart.
fn are_shared<'a>(names: impl Iterator<Item = &'a String>) -> bool {
    let mut counts = FxHashMap::<&String, usize>::default();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts.len() == 1 || counts.values().all(|&count| count > 1)
}

/// The column of a field, which is added empty if the sheet lacks it.
fn column(sheet: &mut Sheet, field: Field) -> &mut Coded {
    let at = sheet.dims.iter().position(|dim| dim.field == field).unwrap_or_else(|| {
        sheet.dims.push(SheetDim { field, coded: Coded { labels: vec![String::new()], codes: vec![0; sheet.count] } });
        sheet.dims.len() - 1
    });
    &mut sheet.dims[at].coded
}

/// Tells whether some files were taken for separate benchmarks on the strength of their names alone.
pub fn name_benchmarks(tables: &[Arc<Table>], paths: &[PathReading], sheets: &mut [Sheet], reading: &Reading) -> bool {
    let keeps_names = are_shared(paths.iter().map(|path| &path.benchmark));
    let named_by_path =
        sheets.iter().filter(|sheet| sheet.dims.iter().all(|dim| dim.field != Field::Benchmark)).count();
    for ((table, path), sheet) in tables.iter().zip(paths).zip(sheets) {
        let from_file = match reading.combine {
            Combine::Benchmarks => file_names::stem(&table.name),
            Combine::Revisions | Combine::Repeats if !keeps_names => file_names::UNNAMED,
            Combine::Auto | Combine::Revisions | Combine::Repeats => &path.benchmark,
        };
        for label in &mut column(sheet, Field::Benchmark).labels {
            if label.is_empty() {
                *label = from_file.into();
            } else if reading.combine == Combine::Benchmarks {
                *label = format!("{from_file}: {label}");
            }
            merge(label, reading);
        }
    }
    named_by_path > 1 && !keeps_names
}

/// A file that states its hardware keeps that.
pub fn name_devices(paths: &[PathReading], sheets: &mut [Sheet], combine: Combine) {
    if combine != Combine::Auto && !are_shared(paths.iter().flat_map(|path| &path.device)) {
        return;
    }
    for (path, sheet) in paths.iter().zip(sheets) {
        let Some(device) = &path.device else { continue };
        if let [unstated] = &mut column(sheet, Field::Hardware).labels[..] {
            unstated.clone_from(device);
        }
    }
}

/// A benchmark may have been renamed more than once. The bound ends a cycle.
fn merge(name: &mut String, reading: &Reading) {
    for _ in 0..reading.merges.len() {
        let Some(renamed) = reading.merges.get(name) else { break };
        name.clone_from(renamed);
    }
}
