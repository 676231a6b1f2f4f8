//! One dimension of the configurations: the benchmark, the host, the hardware, a tag or an axis.

use super::ConfigId;
use crate::{column::Field, sort::Sort, text::words};
use rustc_hash::FxHashMap;
use std::{cell::OnceCell, ops::Range};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// How a missing value is written, on screen and in links.
pub const NONE: &str = "(none)";

pub struct Dim {
    pub field: Field,
    /// Ascending. Code 0 is no value, and has the empty label.
    pub labels: Vec<String>,
    /// The number of each code, for an axis. NaN for code 0.
    pub numbers: Vec<f64>,
    /// For each configuration.
    pub(super) codes: Vec<u32>,
    hashes: OnceCell<Vec<u64>>,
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
        (Self { field, labels, numbers, codes: Vec::new(), hashes: OnceCell::new() }, codes)
    }

    pub fn name(&self) -> &str {
        self.field.name()
    }

    #[inline]
    pub fn code(&self, config: ConfigId) -> u32 {
        self.codes[config.at()]
    }

    /// The codes of a range of configurations.
    pub fn codes(&self, configs: &Range<u32>) -> &[u32] {
        &self.codes[configs.start as usize..configs.end as usize]
    }

    #[inline]
    pub fn number(&self, config: ConfigId) -> f64 {
        self.numbers[self.code(config) as usize]
    }

    pub fn label(&self, config: ConfigId) -> &str {
        &self.labels[self.code(config) as usize]
    }

    /// The label of a code, with [`NONE`] for no value.
    pub fn text(&self, code: u32) -> &str {
        if code == 0 { NONE } else { &self.labels[code as usize] }
    }

    pub fn find(&self, text: &str) -> Option<u32> {
        let found = match text.parse::<f64>() {
            Ok(number) if self.field.is_axis() => {
                self.numbers[1..].binary_search_by(|own| own.total_cmp(&(number + 0.0))).map(|at| at + 1)
            }
            _ if self.field.is_axis() => Err(0),
            _ => self.labels.binary_search_by(|own| words::natural_order(own, text)),
        };
        found.ok().map(|code| code as u32).or((text == NONE).then_some(0))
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
        hashes[self.code(config) as usize]
    }
}
