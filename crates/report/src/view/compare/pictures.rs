//! The ratio against an axis, and the map of ratios over two.

use super::{Comparison, change_text, ink, verdict_text};
use crate::view::{
    Context, axes, describe,
    maps::{
        Map, {self},
    },
    model::{Axis, AxisScale, Detail, Fill, Ink, Mark, Panel, Plot, Rule, Stroke, Tile, Trace},
};
use benchscope_core::{
    analysis::{compare::Verdict, filter::Selection},
    sort::Sort,
    state::{Param, Scale},
    store::{ConfigId, DimId, Store},
    text::number::{
        counted, {self},
    },
};
use std::rc::Rc;

pub fn panels(cx: &mut Context, comparison: &Rc<Comparison>, selection: &Selection) -> Vec<Panel> {
    let store = cx.store;
    let rows: Vec<usize> =
        comparison.rows.iter().copied().filter(|&row| comparison.change(row).log_ratio().is_some()).collect();
    let reach =
        |axis: DimId| rows.iter().filter(|&&row| store.dim(axis).code(comparison.matching.configs[row]) != 0).count();
    let mut axes = selection.axes();
    axes.retain(|&(axis, values)| values > 1 && !comparison.matching.loose.contains(&axis) && reach(axis) > 1);
    let named = cx.state.x.as_ref().and_then(|name| axes.iter().find(|axis| store.dim(axis.0).name() == name));
    let Some(&(x, _)) = named.or_else(|| axes.iter().rev().max_by_key(|axis| (reach(axis.0), axis.1))) else {
        return Vec::new();
    };
    let (y, y_control) = maps::second_axis(cx, selection, |axis| axis == x || axes.iter().all(|own| own.0 != axis));
    let mut curve = against_axis(cx, comparison, &rows, x);
    curve.controls.extend((axes.len() > 1).then(|| cx.axis_control("x", Param::X, axes.iter().map(|axis| axis.0), x)));
    match y {
        Some(y) => vec![curve, Panel { controls: y_control.into_iter().collect(), ..map(cx, comparison, &rows, x, y) }],
        None => vec![Panel { span: 12, ..curve }],
    }
}

fn detail(store: &Store, comparison: &Comparison, row: usize) -> Detail {
    let (change, meaning) = (comparison.change(row), store.meaning(comparison.metric));
    let facts = [
        ("base", meaning.unit.show(change.base.median)),
        ("new", meaning.unit.show(change.new.median)),
        ("change", change_text(change, meaning)),
        ("verdict", verdict_text(change, meaning)),
    ];
    Detail {
        title: comparison.name(store, row),
        facts: facts.map(|(name, value)| (name.into(), value)).into(),
        edits: describe::open_point(store, comparison.matching.point(row)),
    }
}

fn against_axis(cx: &mut Context, comparison: &Rc<Comparison>, rows: &[usize], x: DimId) -> Panel {
    let (dim, meaning) = (cx.store.dim(x), cx.store.meaning(comparison.metric));
    let mut rows: Vec<usize> =
        rows.iter().copied().filter(|&row| dim.code(comparison.matching.configs[row]) != 0).collect();
    let mark = |row: &usize| Mark::at(dim.number(comparison.matching.configs[*row]), comparison.change(*row).ratio());
    let axis = axes::of_dim(dim, Scale::Auto, rows.iter().map(|row| mark(row).x));
    let left_out = comparison.rows.len() - rows.len();
    // Where dots overlap, a change is the one to keep.
    let (changed, others): (Vec<usize>, Vec<usize>) =
        rows.iter().partition(|&&row| comparison.change(row).verdict != Verdict::Same);
    rows = [changed, others].concat();
    let kept = axes::thin(&rows.iter().map(mark).collect::<Vec<_>>(), &axis.scale, &AxisScale::Change);
    let kinds =
        [(Ink::Muted, "same"), (Ink::Series(4), "unsure or changed"), (Ink::Good, "better"), (Ink::Bad, "worse")];
    let sets = kinds.into_iter().map(|(kind, name)| {
        let mut own: Vec<usize> =
            kept.iter().map(|&at| rows[at]).filter(|&row| ink(comparison.change(row).verdict) == kind).collect();
        own.order_by_key(|&row| (dim.code(comparison.matching.configs[row]), row));
        (Trace::measured(name, kind, Stroke::None, own.iter().map(mark).collect()), own)
    });
    let (traces, sources): (Vec<Trace>, Vec<Vec<usize>>) = sets.filter(|set| !set.1.is_empty()).unzip();
    let limits = [1.0 + comparison.threshold, 1.0 / (1.0 + comparison.threshold)];
    let rules = [(1.0, ""), (limits[0], "threshold"), (limits[1], " ")].map(|(at, label)| Rule {
        vertical: false,
        at,
        label: label.into(),
    });
    let y = Axis { include: limits.into(), ..Axis::new(format!("change in {}", meaning.title), AxisScale::Change) };
    let plot = Plot { id: "ratio".into(), x: axis, y, traces, rules: rules.into(), ..Plot::default() };
    let mut panel = Panel::new("ratio", format!("Change against {}", dim.name()), 6);
    panel.notes.extend(
        (left_out > 0)
            .then(|| format!("{} with no ratio or no {} left out.", counted(left_out, "configuration"), dim.name())),
    );
    panel.notes.extend((kept.len() < rows.len()).then(|| "Overlapping dots are drawn as one.".into()));
    let own = comparison.clone();
    panel.blocks.extend(cx.plot(plot, move |store, trace, mark| detail(store, &own, sources[trace][mark])));
    panel
}

fn map(cx: &mut Context, comparison: &Rc<Comparison>, rows: &[usize], x: DimId, y: DimId) -> Panel {
    let store = cx.store;
    let (meaning, configs) = (
        store.meaning(comparison.metric),
        rows.iter().map(|&row| comparison.matching.configs[row]).collect::<Vec<ConfigId>>(),
    );
    let map = Map::new(store, x, Some(y), &configs);
    let members = map.sort(store, configs.into_iter().zip(rows.iter().copied()));
    let ratios: Vec<f64> = members
        .iter()
        .map(|rows| benchscope_core::stats::geomean(rows.iter().map(|&row| comparison.change(row).ratio())))
        .collect();
    // The colours reach at least to the threshold, so that noise stays pale.
    let reach = ratios.iter().map(|ratio| ratio.ln().abs()).fold(comparison.threshold.ln_1p().max(0.01), f64::max);
    let fill = |ratio: f64| Fill::Diverging(ratio.ln() / reach * meaning.better.loss_sign());
    let tiles = ratios.iter().map(|&ratio| {
        if ratio.is_nan() {
            Tile::default()
        } else {
            Tile { fill: fill(ratio), text: number::change(ratio), ..Tile::default() }
        }
    });
    let mut grid = map.grid(store, "ratio-map", tiles.collect());
    grid.legend = [-reach, 0.0, reach].map(|log| (fill(log.exp()), number::change(log.exp()))).into();
    let mut panel =
        Panel::new("ratio-map", format!("Change over {} and {}", store.dim(x).name(), store.dim(y).name()), 6);
    panel.notes.push("The geomean of each tile's configurations. A click filters to them.".into());
    let own = comparison.clone();
    panel.blocks.extend(cx.grid(grid, move |store, row, column| {
        let (at, title) = (map.tile(row, column), map.title(store, row, column));
        let changed = members[at].iter().filter(|&&row| own.change(row).verdict.is_change()).count();
        let facts = vec![
            ("geomean".into(), number::change(ratios[at])),
            ("changed".into(), format!("{changed} of {}", counted(members[at].len(), "configuration"))),
        ];
        if members[at].is_empty() {
            Detail { title, ..Detail::default() }
        } else {
            Detail { title, facts, edits: map.filters(store, row, column) }
        }
    }));
    panel
}
