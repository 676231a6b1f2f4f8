//! The layout of a map over two axes, shared by the ratio map and the winner map.

use super::{
    Context,
    model::{Control, Grid, Tile},
};
use benchscope_core::{
    analysis::filter::Selection,
    state::{Edit, Param, Span, Value},
    store::{ConfigId, DimId, Store},
};

/// The values along one side. Where there are too many, neighbours share a band.
#[derive(Clone)]
pub struct Bands {
    dim: Option<DimId>,
    /// The first and last code of each.
    bands: Vec<(u32, u32)>,
}

impl Bands {
    fn new(store: &Store, dim: Option<DimId>, configs: &[ConfigId], most: usize) -> Self {
        let Some(id) = dim else { return Self { dim, bands: vec![(0, 0)] } };
        let mut is_used = vec![false; store.dim(id).labels.len()];
        configs.iter().for_each(|&config| is_used[store.dim(id).code(config) as usize] = true);
        let codes: Vec<u32> = (1..is_used.len() as u32).filter(|&code| is_used[code as usize]).collect();
        Self {
            dim,
            bands: codes
                .chunks(codes.len().div_ceil(most).max(1))
                .map(|band| (band[0], band[band.len() - 1]))
                .collect(),
        }
    }

    fn place(&self, store: &Store, config: ConfigId) -> Option<usize> {
        let code = self.dim.map_or(0, |dim| store.dim(dim).code(config));
        self.bands.partition_point(|band| band.0 <= code).checked_sub(1)
    }

    fn name(&self, store: &Store) -> String {
        self.dim.map(|dim| store.dim(dim).name().into()).unwrap_or_default()
    }

    fn label(&self, store: &Store, at: usize) -> String {
        let ((first, last), Some(dim)) = (self.bands[at], self.dim.map(|dim| store.dim(dim))) else {
            return "all".into();
        };
        if first == last { dim.text(first).into() } else { format!("{}–{}", dim.text(first), dim.text(last)) }
    }

    fn filter(&self, store: &Store, at: usize) -> Option<Edit> {
        let ((first, last), dim) = (self.bands[at], store.dim(self.dim?));
        Some(Edit::filter(
            &dim.field,
            if first == last {
                vec![dim.text(first).into()]
            } else {
                Span(dim.numbers[first as usize], dim.numbers[last as usize]).write()
            },
        ))
    }
}

#[derive(Clone)]
pub struct Map {
    columns: Bands,
    rows: Bands,
}

/// The axis in the state for a map's rows, else the fullest other than `taken`. Also its control.
pub fn second_axis(
    cx: &mut Context,
    selection: &Selection,
    is_taken: impl Fn(DimId) -> bool,
) -> (Option<DimId>, Option<Control>) {
    let mut axes = selection.axes();
    axes.retain(|&(axis, values)| values > 1 && !is_taken(axis));
    let name = cx.state.y.clone();
    let named = cx.named_axis(name, selection).filter(|&axis| !is_taken(axis));
    let y = named.or_else(|| axes.iter().rev().max_by_key(|axis| axis.1).map(|axis| axis.0));
    (y, y.filter(|_| axes.len() > 1).map(|y| cx.axis_control("y", Param::Y, axes.iter().map(|axis| axis.0), y)))
}

impl Map {
    pub fn new(store: &Store, x: DimId, y: Option<DimId>, configs: &[ConfigId]) -> Self {
        Self { columns: Bands::new(store, Some(x), configs, 32), rows: Bands::new(store, y, configs, 12) }
    }

    /// Sorts items into tiles, row by row.
    pub fn sort<T>(&self, store: &Store, items: impl Iterator<Item = (ConfigId, T)>) -> Vec<Vec<T>> {
        let mut tiles: Vec<Vec<T>> =
            (0..self.rows.bands.len() * self.columns.bands.len()).map(|_| Vec::new()).collect();
        for (config, item) in items {
            if let Some((row, column)) = self.rows.place(store, config).zip(self.columns.place(store, config)) {
                tiles[self.tile(row, column)].push(item);
            }
        }
        tiles
    }

    pub fn tile(&self, row: usize, column: usize) -> usize {
        row * self.columns.bands.len() + column
    }

    pub fn grid(&self, store: &Store, id: &str, tiles: Vec<Tile>) -> Grid {
        let labels = |bands: &Bands| (0..bands.bands.len()).map(|at| bands.label(store, at)).collect();
        let (row_title, column_title) = (self.rows.name(store), self.columns.name(store));
        Grid {
            id: id.into(),
            row_title,
            column_title,
            rows: labels(&self.rows),
            columns: labels(&self.columns),
            tiles,
            legend: Vec::new(),
        }
    }

    /// `m=4096 · k=256`.
    pub fn title(&self, store: &Store, row: usize, column: usize) -> String {
        let sides = [(&self.columns, column), (&self.rows, row)].into_iter().filter(|side| side.0.dim.is_some());
        sides
            .map(|(bands, at)| format!("{}={}", bands.name(store), bands.label(store, at)))
            .collect::<Vec<_>>()
            .join(" · ")
    }

    pub fn filters(&self, store: &Store, row: usize, column: usize) -> Vec<Edit> {
        self.columns.filter(store, column).into_iter().chain(self.rows.filter(store, row)).collect()
    }
}
