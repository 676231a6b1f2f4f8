//! Writes CSV in which text stays text.

use benchscope_core::{
    store::{ConfigId, DimId, Store},
    text::number,
};

#[derive(Default)]
pub struct Csv {
    text: String,
    in_row: bool,
}

impl Csv {
    fn separate(&mut self) {
        if std::mem::replace(&mut self.in_row, true) {
            self.text.push(',');
        }
    }

    /// A spreadsheet would run a cell that starts like a formula, so such a cell gets an apostrophe in front.
    pub fn text(&mut self, cell: &str) {
        self.separate();
        let guard = if cell.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) && cell.parse::<f64>().is_err() {
            "'"
        } else {
            ""
        };
        if cell.bytes().any(|byte| matches!(byte, b',' | b';' | b'"' | b'\n' | b'\r' | b'\t')) {
            self.text.extend(["\"", guard, &cell.replace('"', "\"\""), "\""]);
        } else {
            self.text.extend([guard, cell]);
        }
    }

    pub fn texts<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) {
        cells.into_iter().for_each(|cell| self.text(cell));
    }

    /// Unrounded; NaN is an empty cell.
    pub fn numbers(&mut self, values: impl IntoIterator<Item = f64>) {
        for value in values {
            self.separate();
            number::push_exact(&mut self.text, value);
        }
    }

    pub fn settings(&mut self, store: &Store, dims: &[DimId], config: ConfigId) {
        self.texts(dims.iter().map(|&dim| store.dim(dim).label(config)));
    }

    /// Adds the cells that `other` holds so far. Writing shared cells once spares their quoting on every row.
    pub fn cells_of(&mut self, other: &Self) {
        self.separate();
        self.text.push_str(&other.text);
    }

    pub fn end_row(&mut self) {
        self.text.push('\n');
        self.in_row = false;
    }

    pub fn finish(self) -> String {
        self.text
    }
}
