//! Explains a set of changed configurations by a few short rules over tags, axis ranges and divisibility.

use crate::{
    analysis::label,
    sort::Sort,
    state::{Edit, Span, Value},
    store::{ConfigId, DimId, Store},
};

const MOST_RULES: usize = 4;
const MOST_CONDITIONS: usize = 4;
/// The share of a rule's configurations that must have changed.
const LEAST_PURITY: f64 = 0.75;
const DIVISORS: [f64; 8] = [2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0];

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Test {
    Is(u32),
    AtLeast(u32),
    AtMost(u32),
    /// Whether the value must be a multiple of the number, or must not.
    Multiple(f64, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Condition {
    dim: DimId,
    test: Test,
}

impl Condition {
    fn admits(self, store: &Store, code: u32) -> bool {
        match self.test {
            Test::Is(wanted) => code == wanted,
            Test::AtLeast(least) => code >= least,
            Test::AtMost(most) => code != 0 && code <= most,
            Test::Multiple(of, wanted) => {
                code != 0 && (store.dim(self.dim).numbers[code as usize] % of == 0.0) == wanted
            }
        }
    }

    fn text(self, store: &Store) -> String {
        let dim = store.dim(self.dim);
        match self.test {
            Test::Is(code) => label::setting(store, self.dim, code),
            Test::AtLeast(code) => format!("{} ≥ {}", dim.name(), dim.text(code)),
            Test::AtMost(code) => format!("{} ≤ {}", dim.name(), dim.text(code)),
            Test::Multiple(of, wanted) => {
                format!("{} {}a multiple of {of}", dim.name(), if wanted { "" } else { "not " })
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Region {
    conditions: Vec<Condition>,
    /// Positions in the list of configurations.
    pub members: Vec<usize>,
    /// How many of the members changed.
    pub changed: usize,
}

impl Region {
    /// `impl=tiled, dtype=fp16, m ≥ 4096`.
    pub fn text(&self, store: &Store) -> String {
        let parts: Vec<String> = self.conditions.iter().map(|condition| condition.text(store)).collect();
        if parts.is_empty() { "every configuration".into() } else { parts.join(", ") }
    }

    /// The filters that keep just this region.
    pub fn filters(&self, store: &Store) -> Vec<Edit> {
        let edits = self.conditions.chunk_by(|a, b| a.dim == b.dim).map(|conditions| {
            let dim = store.dim(conditions[0].dim);
            let codes: Vec<u32> = (0..dim.labels.len() as u32)
                .filter(|&code| conditions.iter().all(|condition| condition.admits(store, code)))
                .collect();
            let is_range =
                conditions.iter().all(|condition| matches!(condition.test, Test::AtLeast(_) | Test::AtMost(_)));
            let values = match codes[..] {
                [first, .., last] if is_range => Span(dim.numbers[first as usize], dim.numbers[last as usize]).write(),
                _ => codes.iter().map(|&code| dim.text(code).into()).collect(),
            };
            Edit::filter(&dim.field, values)
        });
        edits.collect()
    }
}

/// The rules that cover the `changed` among `configs`, best first. Scattered changes get none.
pub fn find(store: &Store, configs: &[ConfigId], changed: &[bool], dims: &[DimId]) -> Vec<Region> {
    let search = Search { store, configs, changed, dims };
    let total = changed.iter().filter(|&&changed| changed).count();
    let mut open: Vec<usize> = (0..configs.len()).collect();
    let mut regions = Vec::new();
    while regions.len() < MOST_RULES && search.hits(&open) > 1 {
        let (conditions, tried) = search.grow(&open);
        let covered = search.members(&open, &conditions);
        let (hits, rate) = (search.hits(&covered), total as f64 / configs.len() as f64);
        let purity = hits as f64 / covered.len() as f64;
        // A rule must be less likely to arise by chance than the number of rules tried would make up for.
        let is_surprising = hits as f64 * (purity / rate).ln() > conditions.len() as f64 * (tried as f64).ln() + 1.0;
        if purity < LEAST_PURITY || hits * 10 < total || !(is_surprising || conditions.is_empty()) {
            break;
        }
        open.retain(|at| !changed[*at] || covered.binary_search(at).is_err());
        let members = search.members(&(0..configs.len()).collect::<Vec<_>>(), &conditions);
        regions.push(Region { changed: search.hits(&members), members, conditions });
    }
    if regions.is_empty() && total > 1 && total as f64 >= LEAST_PURITY * configs.len() as f64 {
        regions.push(Region { conditions: Vec::new(), members: (0..configs.len()).collect(), changed: total });
    }
    regions
}

struct Search<'a> {
    store: &'a Store,
    configs: &'a [ConfigId],
    changed: &'a [bool],
    dims: &'a [DimId],
}

impl Search<'_> {
    fn hits(&self, rows: &[usize]) -> usize {
        rows.iter().filter(|&&at| self.changed[at]).count()
    }

    fn members(&self, rows: &[usize], conditions: &[Condition]) -> Vec<usize> {
        let holds = |at: usize, condition: &Condition| {
            condition.admits(self.store, self.store.dim(condition.dim).code(self.configs[at]))
        };
        rows.iter().copied().filter(|&at| conditions.iter().all(|condition| holds(at, condition))).collect()
    }

    fn purity(&self, rows: &[usize]) -> f64 {
        self.hits(rows) as f64 / rows.len() as f64
    }

    /// Adds the condition that gains the most until the rule is pure, then drops those that it can do without.
    /// Also returns how many conditions there were to choose from.
    fn grow(&self, open: &[usize]) -> (Vec<Condition>, usize) {
        /// A condition must add this much purity to be worth its words.
        const LEAST_GAIN: f64 = 0.04;
        let (mut conditions, mut rows, mut tried) = (Vec::new(), open.to_vec(), 2);
        while conditions.len() < MOST_CONDITIONS && self.purity(&rows) < 1.0 - LEAST_GAIN {
            let before = self.purity(&rows);
            let candidates: Vec<(Condition, [usize; 2])> =
                self.dims.iter().flat_map(|&dim| self.candidates(&rows, dim)).collect();
            tried = tried.max(candidates.len());
            let gain = |[hits, all]: [usize; 2]| hits as f64 * (hits as f64 / all as f64 / before).ln();
            // Of equal gains the first wins, which is the plainest.
            let best =
                candidates.into_iter().rev().filter(|own| own.1[0] > 0).max_by(|a, b| gain(a.1).total_cmp(&gain(b.1)));
            let Some((condition, _)) = best.filter(|best| gain(best.1) > 0.0) else { break };
            rows = self.members(&rows, &[condition]);
            conditions.push(condition);
        }
        let purity = self.purity(&rows);
        for at in (0..conditions.len()).rev() {
            let without: Vec<Condition> = [&conditions[..at], &conditions[at + 1..]].concat();
            if self.purity(&self.members(open, &without)) > purity - LEAST_GAIN {
                conditions = without;
            }
        }
        conditions.order_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        (conditions, tried)
    }

    /// Each condition on one dimension, with the changed and all rows that it keeps.
    fn candidates(&self, rows: &[usize], id: DimId) -> Vec<(Condition, [usize; 2])> {
        let dim = self.store.dim(id);
        let mut tally = vec![[0, 0]; dim.labels.len()];
        for &at in rows {
            let own = &mut tally[dim.code(self.configs[at]) as usize];
            *own = [own[0] + usize::from(self.changed[at]), own[1] + 1];
        }
        let present: Vec<(u32, [usize; 2])> = (0..).zip(tally).filter(|own| own.1[1] > 0).collect();
        let add = |sum: [usize; 2], own: [usize; 2]| [sum[0] + own[0], sum[1] + own[1]];
        let mut tests: Vec<(Test, [usize; 2])> =
            present.iter().map(|&(code, counts)| (Test::Is(code), counts)).collect();
        if dim.field.is_axis() {
            let valued = || present.iter().filter(|own| own.0 != 0);
            let running = |test: fn(u32) -> Test| {
                move |sum: &mut [usize; 2], own: &(u32, [usize; 2])| {
                    *sum = add(*sum, own.1);
                    Some((test(own.0), *sum))
                }
            };
            tests.extend(valued().rev().scan([0, 0], running(Test::AtLeast)));
            tests.extend(valued().scan([0, 0], running(Test::AtMost)));
            // Largest first, since that is the stronger claim where several fit.
            for test in DIVISORS.into_iter().rev().flat_map(|of| [false, true].map(|wanted| Test::Multiple(of, wanted)))
            {
                let admitted = valued().filter(|own| Condition { dim: id, test }.admits(self.store, own.0));
                tests.push((test, admitted.fold([0, 0], |sum, own| add(sum, own.1))));
            }
        }
        tests.into_iter().map(|(test, counts)| (Condition { dim: id, test }, counts)).collect()
    }
}
