//! Makes the rows and tooltips of the page on show, when they are asked for.

use crate::{
    model::{AxisScale, Block, Cell, Detail, Grid, Heading, Plot, Row, Table},
    wording::number,
};
use benchscope_core::{store::Store, text::date};
use rustc_hash::FxHashMap;
use std::{ops::Range, rc::Rc};

/// The rows that come with a table: a screenful.
const FIRST_ROWS: usize = 40;
/// Widths in characters: those that a column stays within, and those of cells that cannot be measured beforehand.
const WIDTHS: Range<usize> = 4..56;
const CONTROL_WIDTH: usize = 14;
const FOLDED_NUMBER_WIDTH: usize = 12;
const FOLDED_TEXT_WIDTH: usize = 34;

type MakeRow = Box<dyn Fn(&Store, usize) -> Row>;
type Describe = Rc<dyn Fn(&Store, usize, usize) -> Detail>;

#[derive(Default)]
pub struct Lookups {
    tables: FxHashMap<String, TableSource>,
    charts: FxHashMap<String, ChartSource>,
}

struct TableSource {
    total: usize,
    row: MakeRow,
}

struct ChartSource {
    /// The number of marks in each trace, or of tiles in each row.
    lengths: Vec<usize>,
    describe: Describe,
}

/// A measured mark, as the table of a chart's numbers lists it.
struct Listed {
    trace: usize,
    mark: usize,
    x: f64,
    y: f64,
}

impl Lookups {
    pub fn rows(&self, store: &Store, table: &str, range: Range<usize>) -> Vec<Row> {
        let Some(TableSource { total, row }) = self.tables.get(table) else { return Vec::new() };
        (range.start..range.end.min(*total)).map(|at| row(store, at)).collect()
    }

    /// For a plot, `outer` is a trace and `inner` a mark; for a grid, a row and a column.
    pub fn detail(&self, store: &Store, chart: &str, outer: usize, inner: usize) -> Option<Detail> {
        let ChartSource { lengths, describe } = self.charts.get(chart)?;
        (inner < *lengths.get(outer)?).then(|| describe(store, outer, inner))
    }

    /// Gives a table its first rows, and its columns their widths.
    pub(super) fn open_table(
        &mut self,
        store: &Store,
        mut table: Table,
        row: impl Fn(&Store, usize) -> Row + 'static,
    ) -> Table {
        table.rows = (0..table.total.min(FIRST_ROWS)).map(|at| row(store, at)).collect();
        let last = (table.total > FIRST_ROWS).then(|| row(store, table.total - 1));
        let width = |cell: &Cell| if cell.control.is_some() { CONTROL_WIDTH } else { cell.text.chars().count() };
        for (at, column) in table.columns.iter_mut().enumerate() {
            let cells = table.rows.iter().chain(&last).filter_map(|row| row.cells.get(at));
            let widest = cells.map(width).fold(column.text.chars().count(), usize::max);
            column.width = (widest + 1).clamp(WIDTHS.start, WIDTHS.end);
        }
        self.tables.insert(table.id.clone(), TableSource { total: table.total, row: Box::new(row) });
        table
    }

    /// A table that is shut, and costs nothing until it is opened.
    pub(super) fn folded_table(
        &mut self,
        id: &str,
        title: &str,
        mut columns: Vec<Heading>,
        total: usize,
        row: impl Fn(&Store, usize) -> Row + 'static,
    ) -> Block {
        for column in &mut columns {
            column.width = if column.numeric { FOLDED_NUMBER_WIDTH } else { FOLDED_TEXT_WIDTH };
        }
        self.tables.insert(id.into(), TableSource { total, row: Box::new(row) });
        Block::Table(Table { id: id.into(), title: title.into(), columns, total, rows: Vec::new(), folded: true })
    }

    /// A chart, and the table of its numbers. `describe` is for a mark of a measured trace.
    pub(super) fn plot(
        &mut self,
        plot: Plot,
        describe: impl Fn(&Store, usize, usize) -> Detail + 'static,
    ) -> [Block; 2] {
        let describe: Describe = Rc::new(describe);
        let lengths = plot.traces.iter().map(|trace| if trace.measured { trace.marks.len() } else { 0 }).collect();
        self.charts.insert(plot.id.clone(), ChartSource { lengths, describe: describe.clone() });
        let mut listed = Vec::new();
        for (trace, line) in plot.traces.iter().enumerate().filter(|(_, line)| line.measured) {
            let drawn = line.marks.iter().enumerate().filter(|(_, place)| !place.y.is_nan());
            listed.extend(drawn.map(|(mark, place)| Listed { trace, mark, x: place.x, y: place.y }));
        }
        let columns = vec![Heading::text("point"), Heading::number(&plot.x.title), Heading::number(&plot.y.title)];
        let (x_scale, y_scale) = (plot.x.scale.clone(), plot.y.scale.clone());
        let table =
            self.folded_table(&format!("{}-numbers", plot.id), "Table", columns, listed.len(), move |store, at| {
                let Listed { trace, mark, x, y } = listed[at];
                let Detail { title, edits, .. } = describe(store, trace, mark);
                Row { edits, ..Row::from_iter([title, cell_text(&x_scale, x), cell_text(&y_scale, y)]) }
            });
        [Block::Plot(plot), table]
    }

    /// A grid, and the table of its numbers.
    pub(super) fn grid(
        &mut self,
        grid: Grid,
        describe: impl Fn(&Store, usize, usize) -> Detail + 'static,
    ) -> [Block; 2] {
        let lengths = vec![grid.columns.len(); grid.rows.len()];
        self.charts.insert(grid.id.clone(), ChartSource { lengths, describe: Rc::new(describe) });
        let columns =
            [Heading::text(&grid.row_title)].into_iter().chain(grid.columns.iter().map(Heading::number)).collect();
        let (names, tiles, width) = (grid.rows.clone(), grid.tiles.clone(), grid.columns.len());
        let table = self.folded_table(&format!("{}-numbers", grid.id), "Table", columns, names.len(), move |_, row| {
            let texts =
                tiles[row * width..][..width].iter().map(|tile| format!("{} {}", tile.text, tile.detail).trim().into());
            [names[row].clone()].into_iter().chain(texts).collect()
        });
        [Block::Grid(grid), table]
    }
}

/// A value on an axis, as a table writes it.
fn cell_text(scale: &AxisScale, value: f64) -> String {
    match scale {
        AxisScale::Linear | AxisScale::Log => number::significant(value, 6),
        AxisScale::Time => date::moment(value),
        AxisScale::Change => number::change(value),
        AxisScale::Names(names) => names.get(value as usize).cloned().unwrap_or_default(),
    }
}
