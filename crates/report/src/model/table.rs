//! Tables, as rows of text.

use crate::{
    link::Edit,
    model::{Control, Tone},
};
use benchscope_core::store::Dim;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub id: String,
    pub title: String,
    pub columns: Vec<Heading>,
    pub total: usize,
    /// The first rows. The page asks for others as they scroll into view.
    pub rows: Vec<Row>,
    /// Shut until the user opens it.
    pub folded: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub text: String,
    pub numeric: bool,
    /// In characters.
    pub width: usize,
    /// What a click on the heading does.
    pub edits: Vec<Edit>,
    /// Whether the table is sorted by it, descending.
    pub sorted: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub edits: Vec<Edit>,
    pub selected: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    pub control: Option<Control>,
    pub edits: Vec<Edit>,
}

impl Heading {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn of_dim(dim: &Dim) -> Self {
        Self { numeric: dim.field.is_axis(), ..Self::text(dim.name()) }
    }

    pub fn number(text: impl Into<String>) -> Self {
        Self { numeric: true, ..Self::text(text) }
    }
}

impl Cell {
    pub fn of_control(control: Control) -> Self {
        Self { control: Some(control), ..Self::default() }
    }

    pub fn toned(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone, ..Self::default() }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::toned(text, Tone::Plain)
    }
}

impl<T: Into<Cell>> FromIterator<T> for Row {
    fn from_iter<I: IntoIterator<Item = T>>(cells: I) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}
