//! One dimension of the configurations: the benchmark, the host, the hardware, a tag or an axis.

use super::{
    benchmark::Benchmark,
    ids::{Code, ConfigId},
};
use crate::{column::Field, sort::Sort, text::words};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// How a missing value is written, on screen and in links.
pub const NONE: &str = "(none)";

pub struct Dim {
    pub field: Field,
    /// Ascending. Code 0 is no value, and has the empty label.
    labels: Vec<String>,
    /// The number of each code, for an axis. NaN for code 0.
    numbers: Vec<f64>,
    /// For each configuration.
    pub(super) codes: Vec<Code>,
    hashes: OnceLock<Vec<u64>>,
}

impl Dim {
    /// Joins the labels of several files. Also returns, for each file, the code of each of its labels.
    pub(super) fn new(field: Field, files: &[&[String]]) -> (Self, Vec<Vec<u32>>) {
        let number = |label: &str| if field.is_axis() { label.parse().unwrap_or(f64::NAN) } else { f64::NAN };
        let mut known: FxHashMap<&str, u32> =
            files.iter().flat_map(|labels| labels.iter()).map(|label| (label.as_str(), 0)).collect();
        known.insert("", 0);
        let mut sorted: Vec<(f64, &str)> = known.keys().map(|&label| (number(label), label)).collect();
        sorted.order_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or_else(|| words::natural_order(a.1, b.1)));
        known.extend(sorted.iter().zip(0..).map(|(&(_, label), code)| (label, code)));
        let codes = files.iter().map(|labels| labels.iter().map(|label| known[label.as_str()]).collect()).collect();
        let (numbers, labels) = sorted.into_iter().map(|(number, label)| (number, label.to_owned())).unzip();
        (Self { field, labels, numbers, codes: Vec::new(), hashes: OnceLock::new() }, codes)
    }

    pub fn name(&self) -> &str {
        self.field.name()
    }

    #[inline]
    pub fn code(&self, config: ConfigId) -> Code {
        self.codes[config.at()]
    }

    /// Whether the configuration has a value on this dimension.
    #[inline]
    pub fn has(&self, config: ConfigId) -> bool {
        self.code(config).is_some()
    }

    pub fn differs_among(&self, configs: &[ConfigId]) -> bool {
        configs.iter().any(|&config| self.code(config) != self.code(configs[0]))
    }

    /// The code of each of a benchmark's configurations.
    pub fn codes_in(&self, benchmark: &Benchmark) -> &[Code] {
        &self.codes[benchmark.configs.start as usize..benchmark.configs.end as usize]
    }

    /// Every code is below this, [`Code::NONE`] included.
    pub fn code_count(&self) -> usize {
        self.labels.len()
    }

    /// The codes of its values, ascending.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Code> + use<> {
        (1..self.labels.len() as u32).map(Code)
    }

    /// Its values and then [`Code::NONE`], as lists show them.
    pub fn choices(&self) -> impl Iterator<Item = Code> + use<> {
        self.values().chain([Code::NONE])
    }

    #[inline]
    pub fn number(&self, config: ConfigId) -> f64 {
        self.number_of(self.code(config))
    }

    #[inline]
    pub fn number_of(&self, code: Code) -> f64 {
        self.numbers[code.at()]
    }

    /// Empty where the configuration has no value.
    pub fn label(&self, config: ConfigId) -> &str {
        &self.labels[self.code(config).at()]
    }

    /// The label of a code, with [`NONE`] for no value.
    pub fn text(&self, code: Code) -> &str {
        if code.is_some() { &self.labels[code.at()] } else { NONE }
    }

    pub fn find(&self, text: &str) -> Option<Code> {
        let found = if self.field.is_axis() {
            // Adding zero turns -0 into 0.
            let search =
                |wanted: f64| self.numbers[1..].binary_search_by(|number| number.total_cmp(&(wanted + 0.0))).ok();
            text.parse().ok().and_then(search).map(|at| at + 1)
        } else {
            self.labels.binary_search_by(|label| words::natural_order(label, text)).ok()
        };
        found.map(|at| Code(at as u32)).or((text == NONE).then_some(Code::NONE))
    }

    /// Depends on the field and the value alone, so that ids built from it hold in a link when files are added.
    pub fn hash(&self, config: ConfigId) -> u64 {
        let hashes = self.hashes.get_or_init(|| {
            let seed = xxh3_64(self.field.key().as_bytes());
            self.labels
                .iter()
                .map(|label| if label.is_empty() { 0 } else { xxh3_64_with_seed(label.as_bytes(), seed) })
                .collect()
        });
        hashes[self.code(config).at()]
    }
}
