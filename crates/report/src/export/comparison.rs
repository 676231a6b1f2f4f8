//! A comparison as CSV: a row for each configuration and metric.

use super::{Csv, summary::column_name};
use benchscope_core::{
    analysis::compare::{Change, Changes, Matching, Verdict},
    store::{BENCHMARK, DimId, MetricId, Store},
};

const FIGURES: &str = "metric,unit,base,new,ratio,base_repeats,new_repeats,q,verdict";

/// Whether more repeats are needed to settle a change.
pub fn needs_rerun(change: &Change) -> bool {
    change.verdict == Verdict::Unsure || (change.is_single_run() && change.verdict.is_change())
}

pub fn csv(
    store: &Store,
    matching: &Matching,
    rows: &[usize],
    metrics: &[(MetricId, &Changes)],
    keep: fn(&Change) -> bool,
) -> String {
    let is_used = |dim: &DimId| {
        !matching.loose.contains(dim)
            && (*dim == BENCHMARK || rows.iter().any(|&row| store.dim(*dim).code(matching.configs[row]) != 0))
    };
    let dims: Vec<DimId> = store.dim_ids().filter(is_used).collect();
    let mut csv = Csv::default();
    dims.iter().for_each(|&dim| csv.text(&column_name(store, &store.dim(dim).field, FIGURES)));
    csv.texts(FIGURES.split(','));
    csv.end_row();
    for &row in rows {
        let mut settings = Csv::default();
        settings.settings(store, &dims, matching.configs[row]);
        for (meaning, change) in metrics.iter().map(|(metric, changes)| (store.meaning(*metric), &changes.0[row])) {
            if (change.base.repeats + change.new.repeats > 0 || change.verdict == Verdict::Failed) && keep(change) {
                csv.cells_of(&settings);
                csv.texts([meaning.name.as_str(), &meaning.unit.symbol]);
                csv.numbers([
                    change.base.median,
                    change.new.median,
                    change.ratio(),
                    change.base.repeats as f64,
                    change.new.repeats as f64,
                    change.q,
                ]);
                csv.text(change.verdict.name());
                csv.end_row();
            }
        }
    }
    csv.finish()
}
