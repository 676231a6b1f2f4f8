//! The table of configurations, worst first, with a column for each metric.

use super::{Comparison, change_text, tone, verdict_text};
use crate::view::{
    Context, describe,
    model::{Action, Block, Cell, Heading, Panel, Row, Tone},
    repeats,
};
use benchscope_core::{
    analysis::compare::Change,
    metric::{Better, Meaning},
    sort::Sort,
    state::{Edit, Param},
    store::{BENCHMARK, DimId, Period, Store},
    text::number::grouped,
};
use std::rc::Rc;

/// Sorts by a number, with NaN last. Ties keep their order.
fn sorted_by(mut rows: Vec<usize>, key: impl Fn(usize) -> f64) -> Vec<usize> {
    rows.order_by_number(|&row| key(row).min(f64::INFINITY));
    rows
}

/// By verdict, and within one by how much was lost.
pub fn worst_first(comparison: &Comparison, rows: Vec<usize>, meaning: &Meaning) -> Vec<usize> {
    sorted_by(rows, |row| {
        let change = comparison.change(row);
        let log = change.log_ratio().unwrap_or(0.0);
        let loss = if meaning.better == Better::Unknown { log.abs() } else { log * meaning.better.loss_sign() };
        // No log ratio of two finite numbers reaches the gap between two verdicts.
        f64::from(change.verdict as u8) * 4096.0 - loss
    })
}

#[derive(Clone, Copy)]
enum Column {
    Setting(DimId),
    Median(usize),
    /// Of the metric at this place in the comparison.
    Change(usize),
    Verdict,
    Target,
}

impl Column {
    fn heading(self, store: &Store, comparison: &Comparison) -> (String, Heading) {
        match self {
            Self::Setting(dim) => (
                store.dim(dim).field.key(),
                Heading { numeric: store.dim(dim).field.is_axis(), ..Heading::text(store.dim(dim).name()) },
            ),
            Self::Median(side) => (["base", "new"][side].into(), Heading::number(["base", "new"][side])),
            Self::Change(at) => {
                let meaning = store.meaning(comparison.changes[at].0);
                (
                    format!("metric.{}", meaning.name),
                    Heading::number(if meaning.short == meaning.title {
                        meaning.title.clone()
                    } else {
                        meaning.short.clone()
                    }),
                )
            }
            Self::Verdict => ("verdict".into(), Heading::text("verdict")),
            Self::Target => ("target".into(), Heading::text("target")),
        }
    }

    fn sort_key(self, store: &Store, comparison: &Comparison, row: usize) -> f64 {
        let change = comparison.change(row);
        match self {
            Self::Setting(dim) => f64::from(store.dim(dim).code(comparison.matching.configs[row])),
            Self::Median(side) => [change.base, change.new][side].median,
            Self::Change(at) => comparison.changes[at].1.0[row].ratio(),
            Self::Verdict => f64::from(change.verdict as u8),
            Self::Target => change.new.median / target(store, comparison, row),
        }
    }

    fn cell(self, store: &Store, comparison: &Comparison, row: usize) -> Cell {
        let (change, meaning) = (comparison.change(row), store.meaning(comparison.metric));
        match self {
            Self::Setting(dim) => store.dim(dim).label(comparison.matching.configs[row]).into(),
            Self::Median(side) => Some([change.base, change.new][side].median)
                .filter(|median| !median.is_nan())
                .map_or("–".into(), |median| meaning.unit.show(median))
                .into(),
            Self::Change(at) => {
                let (metric, changes) = &comparison.changes[at];
                Cell::toned(change_text(&changes.0[row], store.meaning(*metric)), tone(changes.0[row].verdict))
            }
            Self::Verdict => Cell::toned(verdict_text(change, meaning), tone(change.verdict)),
            Self::Target => target_cell(change, meaning, target(store, comparison, row)),
        }
    }
}

/// The new side's target; NaN if it has none.
pub fn target_of(store: &Store, comparison: &Comparison, metric: benchscope_core::store::MetricId, row: usize) -> f64 {
    let runs = comparison.matching.points(row, 1).iter().flat_map(|&point| store.runs(point, Period::ALL));
    let mut targets =
        store.metrics[metric.at()].targets.iter().flat_map(|targets| runs.clone().map(|run| targets.get(run)));
    targets.find(|target| !target.is_nan()).unwrap_or(f64::NAN)
}

fn target(store: &Store, comparison: &Comparison, row: usize) -> f64 {
    target_of(store, comparison, comparison.metric, row)
}

pub fn target_cell(change: &Change, meaning: &Meaning, target: f64) -> Cell {
    let (word, tone) = match meaning.better {
        _ if target.is_nan() || change.new.median.is_nan() => return Cell::default(),
        Better::Unknown => ("", Tone::Plain),
        better if (change.new.median - target) * better.loss_sign() <= 0.0 => ("met: ", Tone::Good),
        _ => ("missed: ", Tone::Bad),
    };
    Cell::toned(format!("{word}{:.0}% of {}", 100.0 * change.new.median / target, meaning.unit.show(target)), tone)
}

pub fn panel(cx: &mut Context, comparison: &Rc<Comparison>) -> Panel {
    let store = cx.store;
    let mut rows = comparison.rows.clone();
    if let Some(wanted) = &cx.state.verdict {
        rows.retain(|&row| comparison.change(row).verdict.name() == wanted);
    }
    let dims = if comparison.labeller.dims.is_empty() { &[BENCHMARK][..] } else { &comparison.labeller.dims };
    let mut columns: Vec<Column> = dims.iter().map(|&dim| Column::Setting(dim)).collect();
    columns.extend([Column::Median(0), Column::Median(1), Column::Change(0), Column::Verdict]);
    columns.extend(
        store.metrics[comparison.metric.at()]
            .targets
            .as_ref()
            .filter(|targets| targets.each().next().is_some())
            .map(|_| Column::Target),
    );
    columns.extend((1..comparison.changes.len()).map(Column::Change));

    let sort = cx.state.sort.as_deref().map(|sort| sort.strip_prefix('-').map_or((sort, false), |key| (key, true)));
    let mut sorted_column = None;
    let headings = columns.iter().map(|&column| {
        let (key, heading) = column.heading(store, comparison);
        let sorted = sort.filter(|sort| sort.0 == key).map(|sort| sort.1);
        sorted_column = sorted_column.or(sorted.map(|descending| (column, descending)));
        // A click goes from ascending to descending, and then back to worst first.
        let edit = match sorted {
            None => Edit::text(Param::Sort, &key),
            Some(false) => Edit::text(Param::Sort, &format!("-{key}")),
            Some(true) => Edit::clear(Param::Sort),
        };
        Heading { edits: vec![edit], sorted, ..heading }
    });
    let headings = headings.collect();
    let rows = match sorted_column {
        Some((column, descending)) => {
            sorted_by(rows, |row| column.sort_key(store, comparison, row) * if descending { -1.0 } else { 1.0 })
        }
        None => worst_first(comparison, rows, store.meaning(comparison.metric)),
    };
    let mut panel = Panel::new(
        "changes",
        format!(
            "Configurations ({}){}",
            grouped(rows.len()),
            if sorted_column.is_none() { ", worst first" } else { "" }
        ),
        12,
    );
    panel.chips.extend(
        cx.state
            .verdict
            .as_ref()
            .map(|verdict| Action::new(format!("verdict={verdict}"), [Edit::clear(Param::Verdict)])),
    );
    let (own, open) = (comparison.clone(), repeats::open_point(cx));
    let table = cx.table("changes", "Configurations", headings, rows.len(), move |store, at| {
        let point = own.matching.point(rows[at]);
        Row {
            edits: describe::open_point(store, point),
            selected: Some(point) == open,
            ..columns.iter().map(|column| column.cell(store, &own, rows[at])).collect()
        }
    });
    panel.with(Block::Table(table))
}
