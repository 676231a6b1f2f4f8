//! What Compare asks.

use super::{
    comparison::{Comparison, MetricChanges},
    judge,
    matching::Matching,
    sides::Sides,
};
use crate::{
    analysis::{
        selection::Selection,
        settle::{self, Absences, SecondAxis},
    },
    state::{ChartState, View, ViewState},
    store::{DimId, DimSize, MetricId, Store},
};

pub struct CompareQuestion<'a> {
    pub selection: Selection<'a>,
    pub sides: Sides,
    /// The dimensions that are left out when configurations are matched.
    pub ignored: Vec<DimId>,
    /// The one that leads.
    pub metric: MetricId,
    /// As a fraction.
    pub threshold: f64,
}

/// The axes that the ratios are drawn against.
pub struct RatioAxes {
    pub x: DimId,
    pub x_choices: Vec<DimId>,
    pub y: SecondAxis,
}

impl<'a> CompareQuestion<'a> {
    /// `None` where the data has no two sides.
    pub fn settle(store: &'a Store, state: &ViewState, absences: &mut Absences) -> Option<Self> {
        let selection = Selection::new(store, &state.filters, View::Compare);
        let sides = Sides::settle(&selection, &state.compare, absences)?;
        let metric = settle::metric(&selection, &state.chart, absences)?;
        let ignored = state.compare.ignore.iter().filter_map(|field| store.find_dim(field)).collect();
        Some(Self { selection, sides, ignored, metric, threshold: state.compare.threshold / 100.0 })
    }

    /// Every metric of the selected benchmarks.
    pub fn answer(&self) -> Comparison {
        self.answer_for(&self.selection.metrics(true))
    }

    pub fn answer_for(&self, metrics: &[MetricId]) -> Comparison {
        let Self { selection, sides, ignored, threshold, .. } = self;
        let (store, period) = (selection.store, selection.period);
        let inputs = (sides, ignored, selection.time_key());
        let matching = store.remember(inputs, || Matching::new(selection, *sides, ignored));
        // All rows are judged, and only then filtered, so that a filter changes no verdict.
        let metrics = metrics.iter().map(|&metric| {
            let judge = || judge::changes(store, &matching, metric, period, *threshold);
            MetricChanges { metric, changes: store.remember((inputs, metric, threshold.to_bits()), judge) }
        });
        let metrics = metrics.collect();
        let shown = selection.without(|dim| matching.loose.contains(&dim));
        let rows = matching.rows().filter(|&row| shown.keeps(matching.config(row))).collect();
        Comparison { matching, rows, metrics, period, threshold: *threshold }
    }

    /// The axis in the state, else the one on which the most ratios have a place. `None` where none has two.
    pub fn ratio_axes(
        &self,
        comparison: &Comparison,
        changes: &MetricChanges,
        chart: &ChartState,
        absences: &mut Absences,
    ) -> Option<RatioAxes> {
        let store = self.selection.store;
        let rows = comparison.rows_with_ratio(changes);
        let reach =
            |axis: &DimSize| rows.iter().filter(|&&row| store.dim(axis.dim).has(comparison.config(row))).count();
        let mut axes = self.selection.axes();
        axes.retain(|axis| axis.varies() && !comparison.matching.loose.contains(&axis.dim) && reach(axis) > 1);
        let named = axes.iter().find(|axis| chart.x.as_deref() == Some(store.dim(axis.dim).name()));
        let x = named.or_else(|| axes.iter().rev().max_by_key(|axis| (reach(axis), axis.values)))?.dim;
        let x_choices: Vec<DimId> = axes.iter().map(|axis| axis.dim).collect();
        let y = settle::second_axis(&self.selection, chart, |axis| axis == x || !x_choices.contains(&axis), absences);
        Some(RatioAxes { x, x_choices, y })
    }
}
