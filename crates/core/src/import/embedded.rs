//! Opens cells that hold a JSON object as text, such as Liger's `extra_benchmark_config_str`.

use crate::import::{Cell, Column, Refusal, Table, builder::Builder, json::flatten_text, limits};

/// Replaces each column of such cells by a column for each of their fields.
pub fn expand_embedded(table: &mut Table) -> Result<(), Refusal> {
    let mut columns = Vec::new();
    for column in std::mem::take(&mut table.columns) {
        match expand(&column, table.rows())? {
            Some(mut fields) => columns.append(&mut fields),
            None => columns.push(column),
        }
    }
    table.columns = columns;
    limits::check_columns(table.columns.len())
}

fn expand(column: &Column, rows: usize) -> Result<Option<Vec<Column>>, Refusal> {
    let first = column.runs().next().and_then(|run| column.cell(run.start));
    if !matches!(first, Some(Cell::Text(text)) if text.starts_with('{')) {
        return Ok(None);
    }
    let coded = column.coded(rows);
    let mut out = Builder::default();
    let mut cells = vec![Vec::new()];
    for label in &coded.labels[1..] {
        let Some(fields) = flatten_text(label) else { return Ok(None) };
        let fields = fields.into_iter().map(|(name, cell)| Ok((out.column(&format!("{}.{name}", column.name))?, cell)));
        cells.push(fields.collect::<Result<_, Refusal>>()?);
    }
    for &code in &coded.codes {
        cells[code as usize].iter().for_each(|(column, cell)| out.set(*column, cell));
        out.end_row(0);
    }
    Ok(Some(out.take(0).columns))
}
