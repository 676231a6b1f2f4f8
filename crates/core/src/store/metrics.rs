//! Joins the metrics of all files, converting units within a dimension.

use super::{Metric, Reading};
use crate::{
    column::Values,
    metric::{Meaning, Unit},
    roles::SheetMetric,
    text::words,
};
use rustc_hash::FxHashMap;
use std::{ops::Range, rc::Rc};

/// One file's share of a metric, and where that file's measurements are.
pub struct Piece {
    pub span: Range<u32>,
    /// The codes of the file's benchmarks, ascending.
    pub benchmarks: Rc<[u32]>,
    pub own: SheetMetric,
}

pub fn join(pieces: Vec<Piece>, count: usize, reading: &Reading) -> Vec<Metric> {
    let (mut sets, mut by_stem) = (Vec::<Vec<Piece>>::new(), FxHashMap::<String, Vec<usize>>::default());
    for mut piece in pieces {
        // A unit that the user states is what the file's numbers are in, so it applies before any conversion.
        if let Some(unit) = reading.units.get(&piece.own.meaning.name) {
            piece.own.meaning.set_unit(Unit::parse(unit));
        }
        let candidates = by_stem.entry(piece.own.meaning.stem.clone()).or_default();
        let convertible = || {
            candidates.iter().copied().filter(|&at| sets[at][0].own.meaning.unit.converts_to(&piece.own.meaning.unit))
        };
        let is_same = |at: &usize| sets[*at].iter().any(|other| same_name(&other.own.meaning, &piece.own.meaning));
        // `time_ms` matches `time_us` in another file of the same benchmark. In one file they are two columns.
        let is_elsewhere = |at: &usize| {
            sets[*at].iter().all(|other| other.span != piece.span)
                && sets[*at]
                    .iter()
                    .any(|other| other.benchmarks.iter().any(|code| piece.benchmarks.binary_search(code).is_ok()))
        };
        match convertible().find(is_same).or_else(|| convertible().find(is_elsewhere)) {
            Some(at) => sets[at].push(piece),
            None => {
                candidates.push(sets.len());
                sets.push(vec![piece]);
            }
        }
    }
    let mut metrics: Vec<Metric> = sets.into_iter().map(|set| merge(set, count)).collect();
    tell_apart(&mut metrics);
    metrics
}

fn same_name(a: &Meaning, b: &Meaning) -> bool {
    a.name == b.name || (words::key(&a.name) == words::key(&b.name) && a.name.len() > 1)
}

fn merge(mut set: Vec<Piece>, count: usize) -> Metric {
    if let [only] = &set[..]
        && only.span.len() == count
    {
        let SheetMetric { meaning, values, targets, .. } = set.remove(0).own;
        return Metric { meaning, values, targets };
    }
    let meaning = set[0].own.meaning.clone();
    let joined = |pick: fn(&SheetMetric) -> Option<&Values>| {
        let shares = || set.iter().filter_map(|piece| Some((piece, pick(&piece.own)?)));
        let pairs = shares().flat_map(|(Piece { span, own, .. }, values)| {
            values.each().map(|(at, value)| (span.start + at, own.meaning.unit.convert(value, &meaning.unit)))
        });
        Values::from_pairs(count, shares().map(|share| share.1.stored()).sum(), pairs)
    };
    let targets = set.iter().any(|piece| piece.own.targets.is_some()).then(|| joined(|own| own.targets.as_ref()));
    Metric { values: joined(|own| Some(&own.values)), targets, meaning }
}

/// Metrics of one name in different dimensions take their unit into the name. None shares a label with another.
fn tell_apart(metrics: &mut [Metric]) {
    let tally = |metrics: &[Metric], text: fn(&Meaning) -> String| {
        let mut counts = FxHashMap::<String, usize>::default();
        metrics.iter().for_each(|metric| *counts.entry(text(&metric.meaning)).or_default() += 1);
        counts
    };
    // Of a nested name, the last parts that keep it apart will do where room is tight.
    let whole: Vec<String> = metrics.iter().map(|metric| metric.meaning.short.clone()).collect();
    for Metric { meaning, .. } in metrics.iter_mut().filter(|metric| metric.meaning.short.contains('.')) {
        let mut ends = meaning.short.rmatch_indices('.').map(|(at, _)| &meaning.short[at..]);
        if let Some(end) = ends.find(|end| {
            end.len() > 5 && whole.iter().filter(|other| other.ends_with(end) || **other == end[1..]).count() == 1
        }) {
            meaning.short = end[1..].into();
        }
    }
    let names = tally(metrics, |meaning| meaning.name.clone());
    let (labels, shorts) = (tally(metrics, Meaning::label), tally(metrics, |meaning| meaning.short.clone()));
    for Metric { meaning, .. } in metrics {
        if labels[&meaning.label()] > 1 {
            meaning.title = meaning.name.clone();
        }
        if shorts[&meaning.short] > 1 {
            meaning.short = meaning.label();
        }
        if names[&meaning.name] > 1 && !meaning.unit.symbol.is_empty() {
            meaning.name = format!("{} ({})", meaning.name, meaning.unit.symbol);
        }
    }
}
