//! What the builders of one page share: the data, the state being resolved, and what is kept for later requests.

use super::model::{Action, Block, Control, Detail, Grid, Heading, Item, Panel, Plot, Row, Table};
use crate::export::Export;
use benchscope_core::{
    analysis::{
        filter::{Mask, Selection},
        headline,
        lines::Lines,
    },
    column::Field,
    state::{Edit, Param, View, ViewState},
    store::{BENCHMARK, Benchmark, ConfigId, DimId, MetricId, NONE, RevisionId, Store},
    text::{number, words},
};
use rustc_hash::FxHashMap;
use std::{
    any::{Any, TypeId},
    cell::RefCell,
    collections::BTreeMap,
    hash::{BuildHasher, Hash},
    rc::Rc,
};
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

/// The rows that come with a table: a screenful.
pub const FIRST_ROWS: usize = 40;

/// Remembers the last few results for one store, each under its own inputs.
#[derive(Default)]
pub struct Memo(RefCell<Vec<(u64, Rc<dyn Any>)>>);

impl Memo {
    pub fn get<T: 'static>(&self, inputs: impl Hash, compute: impl FnOnce() -> T) -> Rc<T> {
        const KEPT: usize = 32;
        // The hash stands for the inputs, so it must be a strong one. That of the maps has 32 bits in wasm.
        let key = Xxh3DefaultBuilder.hash_one((TypeId::of::<T>(), inputs));
        let at = self.0.borrow().iter().position(|entry| entry.0 == key);
        let known = at.and_then(|at| self.0.borrow_mut().remove(at).1.downcast().ok());
        let value: Rc<T> = known.unwrap_or_else(|| Rc::new(compute()));
        let mut entries = self.0.borrow_mut();
        entries.truncate(KEPT - 1);
        entries.insert(0, (key, value.clone()));
        value
    }
}

type Rows = Box<dyn Fn(&Store, usize) -> Row>;
type Writer = Box<dyn Fn(&Store) -> String>;
type Details = Rc<dyn Fn(&Store, usize, usize) -> Detail>;

/// Makes the rows, tooltips and exports of the page on show, when they are asked for.
#[derive(Default)]
pub struct Lookups {
    rows: FxHashMap<String, (usize, Rows)>,
    details: FxHashMap<String, (Vec<usize>, Details)>,
    exports: Vec<(Export, Writer)>,
}

impl Lookups {
    pub fn exports(&self) -> impl Iterator<Item = Export> {
        self.exports.iter().map(|offer| offer.0)
    }

    pub fn export(&self, store: &Store, export: Export) -> String {
        self.exports.iter().find(|offer| offer.0 == export).map(|offer| offer.1(store)).unwrap_or_default()
    }

    pub fn rows(&self, store: &Store, table: &str, range: std::ops::Range<usize>) -> Vec<Row> {
        self.rows.get(table).map_or_else(Vec::new, |(total, row)| {
            (range.start..range.end.min(*total)).map(|at| row(store, at)).collect()
        })
    }

    /// For a plot, `outer` is a trace and `inner` a mark; for a grid, a row and a column.
    pub fn detail(&self, store: &Store, chart: &str, outer: usize, inner: usize) -> Option<Detail> {
        let (lengths, detail) = self.details.get(chart)?;
        (inner < *lengths.get(outer)?).then(|| detail(store, outer, inner))
    }
}

pub struct Context<'a> {
    pub store: &'a Store,
    pub memo: &'a Memo,
    pub state: ViewState,
    /// What is typed in the search box of each filter.
    pub searches: &'a BTreeMap<Field, String>,
    /// The hash of the file that came last, whose benchmark Explore opens on.
    pub newest_file: Option<u64>,
    pub notices: Vec<Item>,
    pub lookups: Lookups,
}

impl<'a> Context<'a> {
    pub fn selection(&self) -> Selection<'a> {
        Selection::new(self.store, &self.state, self.state.view.unwrap_or_default())
    }

    pub fn lines(&self, selection: &Selection, x: DimId) -> Rc<Lines> {
        self.memo.get((selection.mask_of(BENCHMARK), x), || Lines::new(selection, x))
    }

    /// Finds what a parameter names. If the data lacks it, says so, and leaves the default to the caller.
    pub fn named<T>(&mut self, what: &str, name: Option<String>, find: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let name = name?;
        let found = find(&name);
        if found.is_none() {
            self.notices.push(Item::new(format!("There is no {what} “{name}” here, so the default is used.")));
        }
        found
    }

    pub fn named_revision(&mut self, name: Option<String>) -> Option<RevisionId> {
        let store = self.store;
        self.named("revision", name, |name| store.find_revision(name))
    }

    pub fn named_axis(&mut self, name: Option<String>, selection: &Selection) -> Option<DimId> {
        self.named("axis", name, |name| {
            selection.axes().into_iter().map(|axis| axis.0).find(|&axis| selection.store.dim(axis).name() == name)
        })
    }

    /// The metric in the state if the selection has it; else the default, which is written in.
    pub fn metric(&mut self, selection: &Selection) -> Option<MetricId> {
        let (store, name) = (self.store, self.state.metric.take());
        let named = self
            .named("metric", name, |name| store.find_metric(name))
            .filter(|id| selection.metrics(true).contains(id));
        let metrics = selection.metrics(self.state.hidden);
        let metric = named.or_else(|| headline::metric(selection, &metrics))?;
        self.state.metric = Some(store.meaning(metric).name.clone());
        Some(metric)
    }

    pub fn metric_control(&self, label: &str, param: Param, selection: &Selection, chosen: MetricId) -> Control {
        let mut metrics = selection.metrics(self.state.hidden);
        if !metrics.contains(&chosen) {
            metrics.push(chosen);
        }
        let options =
            metrics.into_iter().map(|id| (self.store.meaning(id).name.clone(), self.store.meaning(id).label()));
        Control::select(label, param, &self.store.meaning(chosen).name, options)
    }

    /// Names the selected benchmarks that lack the metric, and so are no part of the panel's figures. Offers theirs.
    pub fn note_left_out(&self, selection: &Selection, metric: MetricId, panel: &mut Panel) {
        let (store, chosen) = (self.store, selection.mask_of(BENCHMARK));
        let lacks = |(at, own): (usize, &Benchmark)| {
            chosen.is_none_or(|mask| mask[at]) && !own.metrics.is_empty() && !own.metrics.contains(&metric)
        };
        let mask: Mask = store.benchmarks.iter().enumerate().map(lacks).collect();
        let others = Selection { masks: vec![(BENCHMARK, mask)], ..Selection::all(store) };
        let Some(theirs) = headline::metric(&others, &others.metrics(self.state.hidden)) else { return };
        let who = match others.benchmarks().collect::<Vec<_>>()[..] {
            [only] => store.dim(BENCHMARK).label(ConfigId(only.configs.start)).into(),
            ref several => number::counted(several.len(), "benchmark"),
        };
        let theirs = store.meaning(theirs);
        panel.notes.push(format!("Left out, for lack of {}: {who}.", store.meaning(metric).label()));
        panel.actions.push(Action::new(format!("Show {}", theirs.label()), [Edit::text(Param::Metric, &theirs.name)]));
    }

    pub fn axis_control(&self, label: &str, param: Param, axes: impl Iterator<Item = DimId>, chosen: DimId) -> Control {
        let name = |axis: DimId| self.store.dim(axis).name().to_owned();
        Control::select(label, param, &name(chosen), axes.map(|axis| (name(axis), name(axis))))
    }

    /// A chip for each filter that holds a field at one value or range.
    pub fn filter_chips(&self) -> Vec<Action> {
        let filters = self.state.filters_in(self.state.view.unwrap_or_default());
        let chips = filters
            .filter(|(field, values)| {
                values.len() == 1
                    && **field != Field::Benchmark
                    && !(values[0] == NONE && self.state.pinned.contains(field))
            })
            .map(|(field, values)| {
                let revision = self.store.find_revision(&values[0]).filter(|_| *field == Field::Revision);
                let value = revision.map_or(&values[0], |id| &self.store.revision(id).short);
                Action::new(
                    format!("{}={}", field.name(), words::shorten(value, 36)),
                    [Edit::filter(field, Vec::new())],
                )
            });
        chips.collect()
    }

    /// Adds an item to the Export menu.
    pub fn offer(&mut self, export: Export, write: impl Fn(&Store) -> String + 'static) {
        self.lookups.exports.push((export, Box::new(write)));
    }

    pub fn is_in(&self, view: View) -> bool {
        self.state.view == Some(view)
    }

    /// A table of `total` rows, made as they come into view.
    pub fn table(
        &mut self,
        id: &str,
        title: &str,
        mut columns: Vec<Heading>,
        total: usize,
        row: impl Fn(&Store, usize) -> Row + 'static,
    ) -> Table {
        let rows: Vec<Row> = (0..total.min(FIRST_ROWS)).map(|at| row(self.store, at)).collect();
        let last = total.checked_sub(1).filter(|&last| last >= FIRST_ROWS).map(|last| row(self.store, last));
        for (at, column) in columns.iter_mut().enumerate() {
            let widths = rows
                .iter()
                .chain(&last)
                .filter_map(|row| row.cells.get(at))
                .map(|cell| if cell.control.is_some() { 14 } else { cell.text.chars().count() });
            column.width = (widths.max().unwrap_or(0).max(column.text.chars().count()) + 1).clamp(4, 56);
        }
        self.lookups.rows.insert(id.into(), (total, Box::new(row)));
        Table { id: id.into(), title: title.into(), columns, total, rows, folded: false }
    }

    pub fn fixed_table(&mut self, id: &str, title: &str, columns: Vec<Heading>, rows: Vec<Row>) -> Table {
        self.table(id, title, columns, rows.len(), move |_, at| rows[at].clone())
    }

    /// A table that is shut, and costs nothing until it is opened.
    pub fn folded_table(
        &mut self,
        id: &str,
        title: &str,
        columns: Vec<Heading>,
        total: usize,
        row: impl Fn(&Store, usize) -> Row + 'static,
    ) -> Block {
        let columns = columns
            .into_iter()
            .map(|column| Heading { width: if column.numeric { 12 } else { 34 }, ..column })
            .collect();
        self.lookups.rows.insert(id.into(), (total, Box::new(row)));
        Block::Table(Table { id: id.into(), title: title.into(), columns, total, rows: Vec::new(), folded: true })
    }

    /// A chart, and the table of its numbers. `detail` describes a mark of a measured trace.
    pub fn plot(&mut self, plot: Plot, detail: impl Fn(&Store, usize, usize) -> Detail + 'static) -> [Block; 2] {
        let detail: Details = Rc::new(detail);
        let lengths = plot.traces.iter().map(|trace| if trace.measured { trace.marks.len() } else { 0 }).collect();
        self.lookups.details.insert(plot.id.clone(), (lengths, detail.clone()));
        let measured = plot.traces.iter().enumerate().filter(|(_, trace)| trace.measured);
        let marks = measured.flat_map(|(outer, trace)| {
            trace.marks.iter().enumerate().map(move |(inner, mark)| (outer, inner, mark.x, mark.y))
        });
        let marks: Vec<_> = marks.filter(|mark| !mark.3.is_nan()).collect();
        let columns = vec![Heading::text("point"), Heading::number(&plot.x.title), Heading::number(&plot.y.title)];
        let (x_scale, y_scale) = (plot.x.scale.clone(), plot.y.scale.clone());
        let table =
            self.folded_table(&format!("{}-numbers", plot.id), "Table", columns, marks.len(), move |store, at| {
                let (outer, inner, x, y) = marks[at];
                let Detail { title, edits, .. } = detail(store, outer, inner);
                Row { edits, ..Row::from_iter([title, x_scale.text(x), y_scale.text(y)]) }
            });
        [Block::Plot(plot), table]
    }

    /// A grid, and the table of its numbers.
    pub fn grid(&mut self, grid: Grid, detail: impl Fn(&Store, usize, usize) -> Detail + 'static) -> [Block; 2] {
        self.lookups.details.insert(grid.id.clone(), (vec![grid.columns.len(); grid.rows.len()], Rc::new(detail)));
        let columns =
            [Heading::text(&grid.row_title)].into_iter().chain(grid.columns.iter().map(Heading::number)).collect();
        let own = grid.clone();
        let table =
            self.folded_table(&format!("{}-numbers", grid.id), "Table", columns, grid.rows.len(), move |_, row| {
                let tiles = own.tiles.chunks(own.columns.len()).nth(row).unwrap_or_default().iter();
                [own.rows[row].clone()]
                    .into_iter()
                    .chain(tiles.map(|tile| format!("{} {}", tile.text, tile.detail).trim().into()))
                    .collect()
            });
        [Block::Grid(grid), table]
    }
}

impl super::model::AxisScale {
    /// A value on the axis, as a table writes it.
    fn text(&self, value: f64) -> String {
        match self {
            Self::Linear | Self::Log => number::significant(value, 6),
            Self::Time => benchscope_core::text::date::moment(value),
            Self::Change => number::change(value),
            Self::Names(names) => names.get(value as usize).cloned().unwrap_or_default(),
        }
    }
}
