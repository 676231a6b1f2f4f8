//! Tells a log that has grown, or a copy in another encoding, from a new run.

use super::table::{Cell, Column, Table};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

impl Table {
    /// Whether it starts with all the rows of `earlier`.
    pub fn continues(&self, earlier: &Self) -> bool {
        let rows = earlier.rows();
        if self.first_row_hash != earlier.first_row_hash || rows == 0 || rows > self.rows() {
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

        let is_kept = |column: &Column| {
            let (old, new) = (cells(earlier.column(&column.name), rows), cells(Some(column), self.rows()));
            (0..rows).all(|row| agrees(row, old[row], new[row]))
        };
        earlier.columns.iter().all(|column| self.column(&column.name).is_some())
            && self.columns.iter().rev().all(is_kept)
    }

    pub(super) fn hash_first_row(&mut self) {
        let hash = |column: &Column| {
            Some(xxh3_64_with_seed(column.cell(0)?.text().as_bytes(), xxh3_64(column.name.as_bytes())))
        };
        self.first_row_hash = self.columns.iter().filter_map(hash).fold(0, u64::wrapping_add);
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
