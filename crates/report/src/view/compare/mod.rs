//! The Compare view: did my change slow any shape, is that real, and what do the slow shapes share?

mod detail;
mod headline;
mod pictures;
mod sides;
mod table;

use super::{
    Context,
    model::{Ink, Page, Panel, Tone},
};
use crate::export::{Export, comparison};
use benchscope_core::{
    analysis::{
        compare::{Change, Changes, Matching, Verdict},
        label::Labeller,
    },
    metric::Meaning,
    store::{ConfigId, DimId, MetricId, Period, Store},
    text::number,
};
pub use sides::is_a_pair;
use std::rc::Rc;

/// The comparison on show, shared with the rows, tooltips and exports that are made later.
struct Comparison {
    matching: Rc<Matching>,
    metric: MetricId,
    /// The chosen metric first, then those that the table has columns for.
    changes: Vec<(MetricId, Rc<Changes>)>,
    metrics: Vec<MetricId>,
    /// The rows that pass the filters.
    rows: Vec<usize>,
    labeller: Labeller,
    period: Period,
    threshold: f64,
}

/// More metrics than this are left to the row's details and the CSV.
const MOST_COLUMNS: usize = 8;

impl Comparison {
    fn main(&self) -> &Changes {
        &self.changes[0].1
    }

    fn change(&self, row: usize) -> &Change {
        &self.main().0[row]
    }

    fn name(&self, store: &Store, row: usize) -> String {
        self.labeller.name(store, self.matching.configs[row])
    }

    /// Every metric's changes. Those without a column are worked out now.
    fn all_changes(&self, store: &Store) -> Vec<(MetricId, Rc<Changes>)> {
        let known = |metric| self.changes.iter().find(|own| own.0 == metric).map(|own| own.1.clone());
        self.metrics
            .iter()
            .map(|&metric| {
                (
                    metric,
                    known(metric).unwrap_or_else(|| {
                        Rc::new(Changes::new(store, &self.matching, metric, self.period, self.threshold))
                    }),
                )
            })
            .collect()
    }
}

pub fn build(cx: &mut Context, page: &mut Page) {
    let (store, selection) = (cx.store, cx.selection());
    let mut panel = Panel::new("headline", "Compare", 12);
    let (Some(sides), Some(metric)) = (sides::resolve(cx, &selection, &mut panel), cx.metric(&selection)) else {
        return page.panels.push(panel.empty("Compare needs two sides: two revisions, two files of one benchmark, or two values of a tag. Drop a second file.", Vec::new()));
    };
    let ignored: Vec<DimId> = cx.state.ignore.iter().filter_map(|field| store.find_dim(field)).collect();
    let (period, threshold) = (selection.period, cx.state.threshold / 100.0);
    let inputs = (sides, &ignored, &selection.revisions, &selection.branches, period.key());
    let matching = cx.memo.get(inputs, || Matching::new(&selection, sides, &ignored));
    let shown = selection.without(|dim| matching.loose.contains(&dim));
    let rows: Vec<usize> = (0..matching.configs.len()).filter(|&row| shown.keeps(matching.configs[row])).collect();
    let others = selection
        .metrics(cx.state.hidden)
        .into_iter()
        .filter(|&other| other != metric && !store.meaning(other).bookkeeping);
    let changes = [metric].into_iter().chain(others).take(MOST_COLUMNS).map(|metric| {
        (
            metric,
            cx.memo.get((inputs, metric, threshold.to_bits()), || {
                Changes::new(store, &matching, metric, period, threshold)
            }),
        )
    });
    let configs: Vec<ConfigId> = rows.iter().map(|&row| matching.configs[row]).collect();
    let labeller = Labeller::new(store, &configs, |dim| matching.loose.contains(&dim));
    let comparison = Rc::new(Comparison {
        changes: changes.collect(),
        matching: matching.clone(),
        metric,
        metrics: selection.metrics(true),
        rows,
        labeller,
        period,
        threshold,
    });

    page.panels.push(headline::panel(cx, &comparison, &selection, panel));
    if !comparison.rows.is_empty() {
        page.panels.extend(pictures::panels(cx, &comparison, &selection));
        page.panels.push(table::panel(cx, &comparison));
    }
    page.drawer = detail::drawer(cx, &comparison);
    for (export, keep) in
        [(Export::Comparison, (|_| true) as fn(&Change) -> bool), (Export::Reruns, comparison::needs_rerun)]
    {
        let own = comparison.clone();
        cx.offer(export, move |store| {
            let changes = own.all_changes(store);
            comparison::csv(
                store,
                &own.matching,
                &own.rows,
                &changes.iter().map(|(metric, changes)| (*metric, &**changes)).collect::<Vec<_>>(),
                keep,
            )
        });
    }
}

fn tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Worse | Verdict::SlightlyWorse | Verdict::Failed => Tone::Bad,
        Verdict::Better | Verdict::SlightlyBetter => Tone::Good,
        Verdict::Changed | Verdict::SlightlyChanged | Verdict::Unsure | Verdict::Missing => Tone::Warning,
        Verdict::Same | Verdict::Added | Verdict::None => Tone::Muted,
    }
}

fn ink(verdict: Verdict) -> Ink {
    match tone(verdict) {
        Tone::Bad => Ink::Bad,
        Tone::Good => Ink::Good,
        Tone::Warning => Ink::Series(4),
        _ => Ink::Muted,
    }
}

/// The change in percent; the difference where there is no ratio; or why there is neither.
fn change_text(change: &Change, meaning: &Meaning) -> String {
    let difference = change.new.median - change.base.median;
    match change.log_ratio() {
        Some(_) => number::change(change.ratio()),
        None if change.is_matched() => {
            format!("{}{}", if difference < 0.0 { "−" } else { "+" }, meaning.unit.show(difference.abs()))
        }
        None => change.verdict.name().into(),
    }
}

fn verdict_text(change: &Change, meaning: &Meaning) -> String {
    let remark = match () {
        () if change.new.median == 0.0 && change.base.median > 0.0 && meaning.cannot_be_zero() => {
            " (zero: a failed run?)"
        }
        () if change.is_single_run() && change.verdict != Verdict::None => " (single run)",
        () => "",
    };
    format!("{}{remark}", change.verdict.name())
}
