//! Spearman's ρ between axes and one metric. Each configuration counts once.

use crate::{
    stats::rank,
    store::{ConfigId, DimId, Store},
};
use serde::Serialize;

/// How much a cell needs to be coloured. A rule of coverage, and no claim of significance.
#[derive(Clone, Copy, Debug)]
pub struct Gates {
    pub configurations: usize,
    pub values: usize,
}

/// Why a cell is not coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncoloured {
    Missing,
    ConstantAxis,
    ConstantMetric,
    Coverage,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spearman {
    pub rho: Option<f64>,
    pub configurations: usize,
    /// The distinct values of the axis.
    pub values: usize,
}

impl Spearman {
    /// One for each axis. `medians` belong to `configs`, and are NaN where one lacks the metric.
    pub(super) fn for_axes(store: &Store, configs: &[ConfigId], medians: &[f64], axes: &[DimId]) -> Vec<Self> {
        let pairs = configs.iter().copied().zip(medians.iter().copied());
        let (configs, medians): (Vec<ConfigId>, Vec<f64>) = pairs.filter(|(_, median)| !median.is_nan()).unzip();
        let all_ranks = rank::average_ranks(&medians);
        let cells = axes.iter().map(|&axis| {
            let dim = store.dim(axis);
            let codes: Vec<u32> =
                configs.iter().filter(|&&config| dim.has(config)).map(|&config| dim.code(config).0).collect();
            let (x_ranks, values) = rank::ranks_of_codes(&codes, dim.code_count());
            let rho = if codes.len() == configs.len() {
                rank::correlation(&x_ranks, &all_ranks)
            } else {
                let placed = configs.iter().zip(&medians).filter(|(config, _)| dim.has(**config));
                rank::correlation(
                    &x_ranks,
                    &rank::average_ranks(&placed.map(|(_, median)| *median).collect::<Vec<_>>()),
                )
            };
            Self { rho, configurations: codes.len(), values }
        });
        cells.collect()
    }

    pub fn uncoloured(&self, gates: Gates) -> Option<Uncoloured> {
        if self.configurations == 0 {
            Some(Uncoloured::Missing)
        } else if self.values < 2 {
            Some(Uncoloured::ConstantAxis)
        } else if self.rho.is_none() {
            Some(Uncoloured::ConstantMetric)
        } else {
            (self.configurations < gates.configurations || self.values < gates.values).then_some(Uncoloured::Coverage)
        }
    }
}
