//! Tells a log that has grown, or a copy in another encoding, from a new run.

use super::table::{Cell, Column, Table};

impl Table {
    /// Whether it starts with all the rows of `earlier`.
    pub fn continues(&self, earlier: &Self) -> bool {
        let rows = earlier.rows();
        if rows == 0 || rows > self.rows() {
            return false;
        }
        // The writer may have been in the middle of its last line.
        let cut_row = (rows > 1 && rows < self.rows()).then_some(rows - 1);
        let agrees = |row: usize, old: Option<Cell>, new: Option<Cell>| match (old, new) {
            (Some(Cell::Number(old)), Some(Cell::Number(new))) if old == new => true,
            (Some(old), Some(new)) if Some(row) == cut_row => new.text().starts_with(&*old.text()),
            (Some(old), Some(new)) => old.text() == new.text(),
            (old, new) => old.is_none() && (new.is_none() || Some(row) == cut_row),
        };
        let first_cell = |name| earlier.column(name).and_then(|old| old.cell(0));
        let is_kept = |column: &Column| {
            let (old, new) = (cells(earlier.column(&column.name), rows), cells(Some(column), self.rows()));
            (0..rows).all(|row| agrees(row, old[row], new[row]))
        };
        // Nearly all pairs of files differ in their first row, which settles it at once.
        self.columns.iter().rev().all(|column| agrees(0, first_cell(&column.name), column.cell(0)))
            && earlier.columns.iter().all(|column| self.column(&column.name).is_some())
            && self.columns.iter().rev().all(is_kept)
    }

    /// Whether a cell has a fraction as long as a timing's. Two runs would not agree on those by chance.
    pub fn has_noisy_figure(&self) -> bool {
        let mut is_found = false;
        for column in &self.columns {
            column.tally(|cell, _| is_found = is_found || has_long_fraction(&cell.text()));
        }
        is_found
    }
}

fn cells(column: Option<&Column>, rows: usize) -> Vec<Option<Cell<'_>>> {
    let mut cells = vec![None; rows];
    if let Some(column) = column {
        column.fill(&mut cells, Some);
    }
    cells
}

/// Settings such as 0.5 and shares such as 0.98 have up to two digits after the point.
fn has_long_fraction(text: &str) -> bool {
    text.split('.').skip(1).any(|fraction| fraction.bytes().take_while(u8::is_ascii_digit).count() > 2)
}
