//! Gives every measurement a benchmark, from its own field or from its file's name.

use super::{
    file_names,
    reading::{Combine, Reading},
};
use crate::{
    column::Field,
    import::{Coded, Table},
    roles::{Sheet, SheetDim},
};
use std::sync::Arc;

/// Returns how many files supplied the name.
pub fn name_benchmarks(tables: &[Arc<Table>], sheets: &mut [Sheet], reading: &Reading) -> usize {
    let names: Vec<String> = tables.iter().map(|table| file_names::benchmark(&table.name)).collect();
    let is_one_name = names.iter().all(|name| *name == names[0]);
    let mut named_by_file = 0;
    for ((table, name), sheet) in tables.iter().zip(&names).zip(sheets) {
        let from_file = match reading.combine {
            Combine::Auto => name,
            Combine::Benchmarks => file_names::stem(&table.name),
            Combine::Revisions | Combine::Repeats if is_one_name => name,
            Combine::Revisions | Combine::Repeats => file_names::UNNAMED,
        };
        let at = sheet.dims.iter().position(|dim| dim.field == Field::Benchmark).unwrap_or_else(|| {
            named_by_file += 1;
            let coded = Coded { labels: vec![String::new()], codes: vec![0; sheet.count] };
            sheet.dims.push(SheetDim { field: Field::Benchmark, coded });
            sheet.dims.len() - 1
        });
        for label in &mut sheet.dims[at].coded.labels {
            if label.is_empty() {
                *label = from_file.into();
            } else if reading.combine == Combine::Benchmarks {
                *label = format!("{from_file}: {label}");
            }
            merge(label, reading);
        }
    }
    named_by_file
}

/// A benchmark may have been renamed more than once. The bound ends a cycle.
fn merge(name: &mut String, reading: &Reading) {
    for _ in 0..reading.merges.len() {
        let Some(renamed) = reading.merges.get(name) else { break };
        name.clone_from(renamed);
    }
}
