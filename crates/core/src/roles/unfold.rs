//! The results in a table's rows: plain columns, long form, lists of samples, and a column for each provider.

use super::{Assignment, Plan, cells};
use crate::{
    column::{Role, Values},
    import::{Cause, Cell, Coded, Column, Problems, Table},
    metric::{self, Meaning},
    roles::profile::fits,
    sort::Sort,
    text::words::listed,
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What a row's result cells hold, as bits.
pub mod found {
    pub const CELL: u8 = 1;
    pub const NUMBER: u8 = 2;
    pub const FAILURE: u8 = 4;
    /// The row reports a failure or a retraction, whatever numbers it holds.
    pub const NOTICE: u8 = 16;
    /// Stands alone, for a row that only sums up others.
    pub const AGGREGATE: u8 = 8;
}

/// Stands for a cell of text until it is dealt with. No file can hold this NaN.
const TEXT: u64 = f64::NAN.to_bits() | 1;

/// One metric's values, by measurement.
pub struct SheetMetric {
    pub meaning: Meaning,
    pub values: Values,
    pub targets: Option<Values>,
    /// Its rows hold this metric alone, so that several make up one measurement.
    pub is_long: bool,
}

/// One metric's values, by row. `rows` and `samples` place each, and are empty where the values are those of rows 0, 1, 2, …
pub struct Results {
    pub meaning: Meaning,
    pub provider: Option<String>,
    pub is_long: bool,
    /// By row, and so shared by all the metrics of a file.
    pub targets: Option<Rc<[f64]>>,
    rows: Vec<u32>,
    samples: Vec<u32>,
    values: Vec<f64>,
}

impl Results {
    /// Each value with its row and its place in that row's list.
    pub fn each(&self) -> impl Iterator<Item = (usize, u32, f64)> {
        let row = |at: usize| self.rows.get(at).map_or(at, |&row| row as usize);
        self.values
            .iter()
            .enumerate()
            .map(move |(at, &value)| (row(at), self.samples.get(at).copied().unwrap_or(0), value))
    }

    pub fn has_zero(&self) -> bool {
        self.values.contains(&0.0)
    }

    pub fn has_lists(&self) -> bool {
        !self.samples.is_empty()
    }

    /// `place` gives the measurement of a row and sample; `None` stands for the row itself.
    pub fn into_metric(self, count: usize, place: Option<&dyn Fn(usize, u32) -> Option<u32>>) -> SheetMetric {
        let placed = |value: &dyn Fn(usize, f64) -> f64| {
            let at = |row: usize, sample| place.map_or(Some(row as u32), |place| place(row, sample));
            Values::from_pairs(
                count,
                self.values.len(),
                self.each().filter_map(|(row, sample, cell)| Some((at(row, sample)?, value(row, cell)))),
            )
        };
        let targets = self.targets.as_ref().map(|targets| placed(&|row, _| targets[row]));
        let values = if place.is_none() && self.rows.is_empty() && self.values.len() == count {
            Values::Dense(self.values)
        } else {
            placed(&|_, value| value)
        };
        SheetMetric { meaning: self.meaning, values, targets, is_long: self.is_long }
    }
}

/// `triton-latency` is the provider `triton` and the metric `latency`.
pub fn split_provider(column: &str) -> (&str, Option<&str>) {
    match column.rsplit_once('-') {
        Some((provider, metric)) if metric::is_measure(metric) && !metric.ends_with(')') => (provider, Some(metric)),
        _ => (column, None),
    }
}

pub struct Unfolding<'a> {
    pub table: &'a Table,
    pub plan: &'a Plan,
    /// The bits of [`found`], for each row.
    pub found: Vec<u8>,
    pub problems: Problems,
    pub non_finite: usize,
}

impl<'a> Unfolding<'a> {
    pub fn columns(&self, role: Role) -> impl Iterator<Item = (&'a Column, &'a Assignment)> + use<'a> {
        let plan = self.plan;
        self.table
            .columns
            .iter()
            .map(move |column| (column, plan.assignment(column)))
            .filter(move |(_, assigned)| assigned.role == role)
    }

    /// The text of the columns with a role. Where a row has several, the first counts.
    pub fn text(&self, role: Role) -> Option<Coded> {
        self.columns(role).map(|(column, _)| column.coded(self.table.rows())).reduce(Coded::or)
    }

    pub fn results(&mut self) -> Vec<Results> {
        let mut all = Vec::new();
        for (column, assigned) in self.columns(Role::Value) {
            let results = self.read(column, assigned);
            all.extend(self.split_long(results, assigned));
        }
        for (column, assigned) in self.columns(Role::Provider) {
            let mut results = self.read(column, assigned);
            let (provider, metric) = split_provider(&assigned.name);
            let unit = &results.meaning.unit;
            let name = metric.unwrap_or(if unit.is_time() {
                "time"
            } else if unit.is_rate() {
                "throughput"
            } else {
                "value"
            });
            results.provider = Some(if metric.is_some() { provider.into() } else { results.meaning.title.clone() });
            results.meaning = Meaning::of(name, Some(&unit.symbol));
            all.push(results);
        }
        for (column, assigned) in self.columns(Role::Metric) {
            all.push(self.read(column, assigned));
        }
        all.order_by_key(|results| self.plan.profile.precedence(&results.meaning.name));
        all
    }

    fn meaning(&self, name: &str, unit: Option<&str>, assigned: &Assignment) -> Meaning {
        let Assignment { declared, notation, .. } = assigned;
        let unit = unit.or(notation.unit.as_ref().map(|unit| unit.symbol.as_str())).or(declared.unit.as_deref());
        let unit = unit.filter(|unit| !unit.is_empty()).or_else(|| self.plan.profile.metric_unit(name));
        let mut meaning = Meaning::of(name, unit);
        meaning.better = declared.better.unwrap_or(meaning.better);
        meaning.bookkeeping |= declared.bookkeeping;
        meaning
    }

    fn read(&mut self, column: &Column, assigned: &Assignment) -> Results {
        let mut values = column.converted(|cell| assigned.notation.number(cell).unwrap_or(f64::from_bits(TEXT)));
        let is_whole = values.len() == self.table.rows() && column.runs().is_sorted_by_key(|run| run.start);
        let (mut rows, mut samples) = (Vec::new(), Vec::new());
        if values.iter().all(|value| value.is_finite()) {
            column
                .runs()
                .for_each(|run| self.found[run].iter_mut().for_each(|found| *found |= found::CELL | found::NUMBER));
            rows.extend(column.runs().flatten().map(|row| row as u32).take(if is_whole { 0 } else { usize::MAX }));
        } else {
            let texts = column.converted(|cell| if let Cell::Text(text) = cell { text } else { "" });
            for ((row, value), text) in column.runs().flatten().zip(std::mem::take(&mut values)).zip(texts) {
                let list = if value.to_bits() == TEXT { self.read_text(text, row, assigned) } else { None };
                let numbers = if value.to_bits() == TEXT {
                    list.as_deref().unwrap_or_default()
                } else {
                    std::slice::from_ref(&value)
                };
                for (&value, sample) in numbers.iter().zip(0..) {
                    self.found[row] |= if value.is_finite() { found::CELL | found::NUMBER } else { found::CELL };
                    self.non_finite += usize::from(!value.is_finite());
                    rows.push(row as u32);
                    samples.extend(assigned.holds_lists().then_some(sample));
                    values.push(if value.is_finite() { value } else { f64::NAN });
                }
            }
        }
        Results {
            meaning: self.meaning(&assigned.name, None, assigned),
            provider: None,
            is_long: false,
            targets: None,
            rows,
            samples,
            values,
        }
    }

    /// The samples in a cell that is no number. Other text is reported, and leaves the value missing.
    fn read_text(&mut self, text: &str, row: usize, assigned: &Assignment) -> Option<Vec<f64>> {
        let list = cells::list(text).filter(|_| text.starts_with('[') && assigned.holds_lists());
        if list.is_none() && !cells::is_blank(text) {
            self.found[row] |= if cells::says_failure(text) { found::FAILURE } else { 0 };
            self.problems.add(Cause::NotANumber { column: assigned.column.clone() }, self.table.lines[row]);
        }
        list
    }

    /// Deals a column of values out to the metrics and units that its rows name.
    fn split_long(&mut self, all: Results, assigned: &Assignment) -> Vec<Results> {
        let (names, units) = (self.text(Role::MetricName), self.text(Role::Unit));
        let targets = self.columns(Role::Target).next().map(|(column, assigned)| {
            let mut targets = vec![f64::NAN; self.table.rows()];
            column.fill(&mut targets, |cell| {
                assigned.notation.number(cell).filter(|&target| target != 0.0).unwrap_or(f64::NAN)
            });
            Rc::from(targets)
        });
        let code = |coded: &Option<Coded>, row: usize| coded.as_ref().map_or(0, |coded| coded.codes[row]);
        let (mut known, mut split) = (FxHashMap::default(), Vec::<Results>::new());
        for (row, sample, value) in all.each() {
            let at = *known.entry((code(&names, row), code(&units, row))).or_insert_with(|| {
                let name = names
                    .as_ref()
                    .map(|names| names.label(row))
                    .filter(|name| !name.is_empty())
                    .unwrap_or(&assigned.name);
                let meaning = self.meaning(name, units.as_ref().map(|units| units.label(row)), assigned);
                let (rows, samples, values) = Default::default();
                split.push(Results {
                    meaning,
                    provider: None,
                    is_long: names.is_some(),
                    targets: targets.clone(),
                    rows,
                    samples,
                    values,
                });
                split.len() - 1
            });
            split[at].rows.push(row as u32);
            split[at].samples.extend(all.has_lists().then_some(sample));
            split[at].values.push(value);
        }
        // A row can report a failure or a retraction in place of a metric.
        if let Some(names) = names {
            let is_notice: Vec<bool> = names.labels.iter().map(|name| self.is_notice(name)).collect();
            let notices = (0..self.found.len()).filter(|&row| is_notice[names.codes[row] as usize]);
            notices.collect::<Vec<_>>().into_iter().for_each(|row| self.found[row] |= found::NOTICE);
        }
        let text_result = self.plan.profile.text_result.filter(|_| self.text_result_columns().next().is_some());
        let is_placeholder = |metric: &str| text_result.is_some_and(|result| result.metric == metric);
        split.retain(|results| !self.is_notice(&results.meaning.name) && !is_placeholder(&results.meaning.name));
        split
    }

    fn is_notice(&self, metric: &str) -> bool {
        let metric = metric.to_lowercase();
        !metric.is_empty()
            && (listed("errata erratum retracted", &metric) || listed(self.plan.profile.failure_metrics, &metric))
    }

    fn text_result_columns(&self) -> impl Iterator<Item = &'a Column> + use<'a> {
        let plan = self.plan;
        self.table.columns.iter().filter(move |column| {
            plan.assignment(column).role != Role::Ignored
                && plan.profile.text_result.is_some_and(|result| fits(result.columns, &column.name))
        })
    }

    /// Makes a measurement of each row whose result is a word.
    pub fn keep_text_results(&mut self) {
        for row in self.text_result_columns().flat_map(Column::runs).flatten() {
            self.found[row] |= found::CELL;
        }
    }
}
