//! The summaries: a row for each configuration, revision and metric, or one for each point with all of its samples.

use super::Csv;
use benchscope_core::{
    analysis::filter::Selection,
    column::Field,
    import::formats::SAMPLE_SUMMARY_MARK,
    store::{BENCHMARK, DimId, PointId, Store},
};

/// The columns that name a point: `benchmark,rev,host,hardware`, then tags and axes.
struct Keys {
    machine: [Option<DimId>; 2],
    settings: Vec<DimId>,
}

impl Keys {
    fn new(selection: &Selection) -> Self {
        let store = selection.store;
        let settings = selection
            .dims()
            .into_iter()
            .map(|dim| dim.0)
            .filter(|&dim| matches!(store.dim(dim).field, Field::Tag(_) | Field::Axis(_)));
        Self {
            machine: [Field::Host, Field::Hardware].map(|field| store.find_dim(&field)),
            settings: settings.collect(),
        }
    }

    fn header(&self, store: &Store, name: impl Fn(&Field) -> String) -> Csv {
        let mut csv = Csv::default();
        csv.texts(SAMPLE_SUMMARY_MARK.split_terminator(','));
        self.settings.iter().for_each(|&dim| csv.text(&name(&store.dim(dim).field)));
        csv
    }

    fn cells(&self, store: &Store, point: PointId) -> Csv {
        let (mut csv, config) = (Csv::default(), store.config_of(point));
        csv.texts([store.dim(BENCHMARK).label(config), &store.revision(store.revision_of(point)).label]);
        csv.texts(self.machine.map(|dim| dim.map_or("", |dim| store.dim(dim).label(config))));
        csv.settings(store, &self.settings, config);
        csv
    }
}

/// A setting's column. One that is named like a column of the export itself keeps its kind in front.
pub fn column_name(store: &Store, field: &Field, reserved: &str) -> String {
    let is_taken = reserved.split(',').any(|name| name == field.name())
        || store.dims.iter().any(|dim| dim.field != *field && dim.name() == field.name());
    if is_taken { field.key() } else { field.name().into() }
}

pub fn summary(selection: &Selection) -> String {
    const FIGURES: &str = "metric,unit,repeats,median,mean,min,max";
    let (store, keys) = (selection.store, Keys::new(selection));
    let mut csv = keys.header(store, |field| column_name(store, field, &format!("{SAMPLE_SUMMARY_MARK}{FIGURES}")));
    csv.texts(FIGURES.split(','));
    csv.end_row();
    for point in selection.points() {
        let cells = keys.cells(store, point);
        for &metric in &store.benchmarks[store.dim(BENCHMARK).code(store.config_of(point)) as usize].metrics {
            let Some(summary) = store.summary(point, metric, selection.period) else { continue };
            csv.cells_of(&cells);
            csv.texts([store.meaning(metric).name.as_str(), &store.meaning(metric).unit.symbol]);
            csv.numbers([summary.repeats as f64, summary.median, summary.mean, summary.min, summary.max]);
            csv.end_row();
        }
    }
    csv.finish()
}

/// The layout that `import/formats/sample_summary.rs` reads back: key, count, each mean and median, then all samples.
pub fn samples(selection: &Selection) -> String {
    let (store, keys, metrics) = (selection.store, Keys::new(selection), selection.metrics(true));
    let mut csv =
        keys.header(store, |field| format!("{}.{}", if field.is_axis() { "shape" } else { "tags" }, field.name()));
    csv.text("sample_num");
    let meanings = || metrics.iter().map(|&metric| store.meaning(metric));
    meanings().for_each(|meaning| {
        ["mean", "median"].iter().for_each(|figure| csv.text(&format!("{figure}_{}", meaning.name)))
    });
    meanings().for_each(|meaning| csv.text(&format!("{} [{}]", meaning.name, meaning.unit.symbol)));
    csv.end_row();
    for point in selection.points() {
        let lists: Vec<Vec<f64>> =
            metrics.iter().map(|&metric| store.samples(point, metric, selection.period).collect()).collect();
        let Some(count) = lists.iter().map(Vec::len).max().filter(|&count| count > 0) else { continue };
        csv.cells_of(&keys.cells(store, point));
        csv.numbers([count as f64]);
        for &metric in &metrics {
            csv.numbers(
                store
                    .summary(point, metric, selection.period)
                    .map_or([f64::NAN; 2], |summary| [summary.mean, summary.median]),
            );
        }
        lists.iter().for_each(|list| csv.numbers((0..count).map(|at| list.get(at).copied().unwrap_or(f64::NAN))));
        csv.end_row();
    }
    csv.finish()
}
