//! The view that data opens on.

use crate::{
    harness::pytorch::{is_pytorch, suite::Suites},
    state::View,
    store::{Benchmark, Store},
};

/// Two runs open on their comparison, and a compiler suite on its summary.
pub fn first_view(store: &Store) -> View {
    if store.plans.iter().all(is_pytorch) && Suites::of(store).has_summary() {
        View::History
    } else if is_a_pair(store) {
        View::Compare
    } else {
        View::Explore
    }
}

/// Whether the files are two runs of one benchmark.
fn is_a_pair(store: &Store) -> bool {
    let has_both = |benchmark: &Benchmark| {
        let points = benchmark.configs().flat_map(|config| store.points(config));
        let mut revisions = points.map(|point| store.revision_of(point));
        revisions.next().is_some_and(|first| revisions.any(|other| other != first))
    };
    store.files.len() > 1 && store.revisions.len() == 2 && store.benchmarks.iter().any(has_both)
}
