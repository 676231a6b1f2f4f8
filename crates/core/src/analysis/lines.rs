//! The curves that an axis allows: the configurations that differ in that axis alone.

use super::filter::Selection;
use crate::{
    column::{Buckets, Grouping},
    sort::Sort,
    store::{ConfigId, DimId, Store},
};

pub struct Lines {
    pub x: DimId,
    /// Axes that move together with x, as `n` and `k` do in a sweep of m = n = k. They count as part of it.
    pub companions: Vec<DimId>,
    /// The benchmarks' configurations that have a value on x, ascending in it.
    configs: Vec<ConfigId>,
    lines: Buckets,
    /// For each line, an id for its values on the other axes.
    pub shapes: Vec<u32>,
}

/// Groups configurations by their values on `dims`.
pub fn group_by(store: &Store, configs: &[ConfigId], dims: impl IntoIterator<Item = DimId>) -> Grouping {
    let mut grouping = Grouping::new(configs.len());
    dims.into_iter().for_each(|dim| split(store, configs, &mut grouping, dim));
    grouping
}

pub fn split(store: &Store, configs: &[ConfigId], grouping: &mut Grouping, dim: DimId) {
    let dim = store.dim(dim);
    grouping.add_each(configs.iter().map(|&config| dim.code(config)), dim.labels.len());
}

impl Lines {
    /// Depends on the selected benchmarks alone, and on no other filter.
    pub fn new(selection: &Selection, x: DimId) -> Self {
        let store = selection.store;
        let placed: Vec<ConfigId> = selection.candidates().filter(|&config| store.dim(x).code(config) != 0).collect();
        let by_x = group_by(store, &placed, [x]).buckets();
        let configs: Vec<ConfigId> = by_x.iter().flatten().map(|&at| placed[at as usize]).collect();
        let others: Vec<(DimId, usize)> = selection.dims().into_iter().filter(|dim| dim.0 != x).collect();
        let fixed = |companions: &[DimId]| -> Vec<DimId> {
            others.iter().map(|dim| dim.0).filter(|dim| !companions.contains(dim)).collect()
        };
        let mut grouping = group_by(store, &configs, fixed(&[]));
        // In a grid, fixing all else leaves curves. Where it leaves single points, something moves with x.
        let companions = if grouping.count() * 4 > configs.len() * 3 {
            find_companions(store, &configs, x, &others)
        } else {
            Vec::new()
        };
        if !companions.is_empty() {
            grouping = group_by(store, &configs, fixed(&companions));
        }
        let firsts: Vec<ConfigId> = grouping.firsts().into_iter().map(|at| configs[at as usize]).collect();
        let shapes =
            group_by(store, &firsts, fixed(&companions).into_iter().filter(|&dim| store.dim(dim).field.is_axis()))
                .ids()
                .to_vec();
        Self { x, companions, lines: grouping.buckets(), configs, shapes }
    }

    pub fn count(&self) -> usize {
        self.lines.count()
    }

    /// The configurations of a line, ascending in x.
    pub fn get(&self, line: usize) -> impl Iterator<Item = ConfigId> {
        self.lines.get(line).iter().map(|&at| self.configs[at as usize])
    }

    pub fn first(&self, line: usize) -> ConfigId {
        self.configs[self.lines.get(line)[0] as usize]
    }

    /// Whether a dimension changes along a line.
    pub fn moves(&self, dim: DimId) -> bool {
        dim == self.x || self.companions.contains(&dim)
    }

    pub fn has_curves(&self) -> bool {
        self.count() < self.configs.len()
    }
}

fn find_companions(store: &Store, configs: &[ConfigId], x: DimId, others: &[(DimId, usize)]) -> Vec<DimId> {
    let (mut axes, settings): (Vec<_>, Vec<_>) =
        others.iter().copied().partition(|dim| store.dim(dim.0).field.is_axis());
    axes.order_by_key(|&(_, values)| values);
    let mut fixed = group_by(store, configs, settings.iter().map(|dim| dim.0));
    let with = |grouping: &Grouping, dim: DimId| {
        let mut finer = grouping.clone();
        split(store, configs, &mut finer, dim);
        finer
    };
    // Fix the axes from the coarsest on. One that would leave x (almost) no room to vary is a candidate.
    let mut candidates = Vec::new();
    for (axis, _) in axes {
        let mut finer = with(&fixed, axis);
        if finer.count() > fixed.count() && finer.count() * 4 > with(&finer, x).count() * 3 {
            candidates.push(axis);
        } else {
            fixed = finer;
        }
    }
    // A companion rises or falls with x along every line, up to the break before infinity. Fixing one that does not changes the lines, so look again.
    loop {
        let lines = fixed.buckets();
        let follows = |axis: DimId| {
            lines.iter().all(|line| {
                let steps = || {
                    line.windows(2).filter(|pair| store.dim(x).number(configs[pair[1] as usize]).is_finite()).map(
                        |pair| {
                            [x, axis].map(|dim| {
                                store
                                    .dim(dim)
                                    .code(configs[pair[0] as usize])
                                    .cmp(&store.dim(dim).code(configs[pair[1] as usize]))
                            })
                        },
                    )
                };
                steps().all(|[x, own]| x.is_lt() || own.is_eq())
                    && (steps().all(|[_, own]| own.is_le()) || steps().all(|[_, own]| own.is_ge()))
            })
        };
        match candidates.iter().position(|&axis| !follows(axis)) {
            Some(at) => fixed = with(&fixed, candidates.remove(at)),
            None => {
                candidates.order();
                return candidates;
            }
        }
    }
}
