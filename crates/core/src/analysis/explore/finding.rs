//! What can be claimed about the curves of a scaling chart.

use crate::{
    state::Span,
    store::{Code, DimId},
};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub claim: Claim,
    /// The curves that it is about, as positions among those of the chart.
    pub curves: Vec<usize>,
}

/// Each `ratio` is a factor in the metric, and the median over the curves.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Claim {
    /// Sizes off a multiple of the period are slower, which explains these cliffs. There is at least one.
    Period {
        period: u32,
        ratio: f64,
        cliffs: Vec<Bracket>,
    },
    /// One that no period explains.
    Cliff {
        bracket: Bracket,
        ratio: f64,
    },
    /// The larger size takes less time.
    Padding {
        from: f64,
        to: f64,
        ratio: f64,
    },
    /// The last change of the best implementation along x.
    Crossover {
        tag: DimId,
        winner: Code,
        loser: Code,
        from: f64,
        to: f64,
        settings: Share,
    },
    /// One implementation is the best, or close to it, at every size.
    AlwaysBest {
        tag: DimId,
        winner: Code,
        settings: Share,
    },
    /// The lead changes too often for any crossover to mean much.
    OftenBest {
        tag: DimId,
        winner: Code,
        shapes: Share,
    },
    Exponent(Power),
    /// A power law whose exponent is about zero.
    Flat(Power),
}

/// The two measured sizes between which a cliff lies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bracket {
    pub from: f64,
    pub to: f64,
    /// Whether the baseline has the cliff too; `None` without a baseline.
    pub is_in_baseline: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Power {
    pub exponent: f64,
    /// Over the curves that have one.
    pub knee: Option<Span>,
    pub floor: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}
