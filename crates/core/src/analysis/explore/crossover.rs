//! The one finding on which implementation is the best along x.

use super::{
    dispatch::{self, Choice, DispatchLine},
    finding::{Claim, Finding, Share},
    scaling::{Scaling, ScalingQuestion},
};
use crate::{
    stats,
    store::{Code, DimId, Store},
    text::words::{any_listed, words},
};
use std::collections::BTreeMap;

/// Only a tag with one of these words is judged. That one data type beats another is no news.
const IMPLEMENTATIONS: &str =
    "impl implementation provider backend engine solution kernel algo algorithm lib library variant framework method";
/// Where the typical line needs more choices than this, the lead changes again and again.
const MOST_CHOICES: f64 = 4.0;

/// How a line ends: its last choice, and the crossover that leads to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    winner: Code,
    crossover: Option<Crossover>,
}

/// With the codes of the two sizes, so that like ones can be counted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossover {
    loser: Code,
    from: Code,
    to: Code,
}

pub fn finding(question: &ScalingQuestion, scaling: &Scaling) -> Option<Finding> {
    let ScalingQuestion { selection, lines, metric, .. } = question;
    let store = selection.store;
    let names_implementations = |tag: &DimId| any_listed(IMPLEMENTATIONS, &words(store.dim(*tag).name()));
    let tag = dispatch::rival_tags(selection, *metric).into_iter().find(names_implementations)?;
    let all = dispatch::lines(selection, lines, tag, *metric, dispatch::newest_revision(scaling)?);

    if stats::median_of(all.iter().map(|line| line.choices.len() as f64)) > MOST_CHOICES {
        let (winner, shapes) = most_wins(store, tag, &all)?;
        let curves = curves_on(store, scaling, tag, &[winner], &Vec::from_iter(&all));
        return Some(Finding { claim: Claim::OftenBest { tag, winner, shapes }, curves });
    }
    let mut by_ending = BTreeMap::<Ending, Vec<&DispatchLine>>::new();
    all.iter().for_each(|line| by_ending.entry(Ending::of(&line.choices)).or_default().push(line));
    let (Ending { winner, crossover }, alike) = by_ending.into_iter().max_by_key(|(_, alike)| alike.len())?;
    let settings = Share { count: alike.len(), of: all.len() };
    Some(match crossover {
        Some(Crossover { loser, from, to }) => {
            let [from, to] = [from, to].map(|size| store.dim(lines.x).number_of(size));
            let curves = curves_on(store, scaling, tag, &[winner, loser], &alike);
            Finding { claim: Claim::Crossover { tag, winner, loser, from, to, settings }, curves }
        }
        None => Finding {
            claim: Claim::AlwaysBest { tag, winner, settings },
            curves: curves_on(store, scaling, tag, &[winner], &alike),
        },
    })
}

impl Ending {
    /// The last crossover of a line is the one after which the winner stays.
    fn of(choices: &[Choice]) -> Self {
        let last = choices[choices.len() - 1];
        let before = choices.len().checked_sub(2).map(|at| choices[at]);
        Self {
            winner: last.code,
            crossover: before.map(|before| Crossover { loser: before.code, from: before.to, to: last.from }),
        }
    }
}

/// Of the values that are chosen anywhere, the one that is the best at the most shapes.
fn most_wins(store: &Store, tag: DimId, lines: &[DispatchLine]) -> Option<(Code, Share)> {
    let mut wins = vec![0; store.dim(tag).code_count()];
    lines.iter().flat_map(|line| &line.contests).for_each(|contest| wins[contest.entrants[0].code.at()] += 1);
    let winner =
        lines.iter().flat_map(|line| &line.choices).map(|choice| choice.code).max_by_key(|code| wins[code.at()])?;
    Some((winner, Share { count: wins[winner.at()], of: wins.iter().sum() }))
}

/// The chart's curves that these values of the tag have on these lines.
fn curves_on(store: &Store, scaling: &Scaling, tag: DimId, codes: &[Code], lines: &[&DispatchLine]) -> Vec<usize> {
    let settings: Vec<DimId> = store.dim_ids().filter(|&dim| dim != tag && !scaling.lines.moves(dim)).collect();
    let revision = dispatch::newest_revision(scaling);
    let is_meant = |at: &usize| {
        let series = scaling.curves[*at].series;
        let is_on = |line: &&DispatchLine| {
            settings.iter().all(|&dim| !store.dim(dim).differs_among(&[series.config, line.config()]))
        };
        Some(series.revision) == revision
            && codes.contains(&store.dim(tag).code(series.config))
            && lines.iter().any(is_on)
    };
    (0..scaling.curves.len()).filter(is_meant).collect()
}
