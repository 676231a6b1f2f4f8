//! Chooses what is compared with what.

use crate::view::{
    Context, describe,
    model::{Action, Control, Panel},
};
use benchscope_core::{
    analysis::{compare::Sides, filter::Selection},
    column::Field,
    sort::Sort,
    state::{Edit, Param},
    store::{BENCHMARK, ConfigId, DimId, RevisionId, Store},
};

/// Whether the files are two runs of one benchmark, which open on their comparison.
pub fn is_a_pair(store: &Store) -> bool {
    let has_both = |benchmark: &benchscope_core::store::Benchmark| {
        let mut revisions = benchmark
            .configs
            .clone()
            .flat_map(|config| store.points(ConfigId(config)))
            .map(|point| store.revision_of(point));
        revisions.next().is_some_and(|first| revisions.any(|other| other != first))
    };
    store.files.len() > 1 && store.revisions.len() == 2 && store.benchmarks.iter().any(has_both)
}

/// The sides in the state, or the defaults, which are written in. Adds their controls to the panel.
pub fn resolve(cx: &mut Context, selection: &Selection, panel: &mut Panel) -> Option<Sides> {
    let store = cx.store;
    let of_benchmark = Selection { branches: selection.branches.clone(), ..selection.whole_benchmarks() };
    let revisions = cx
        .memo
        .get(("revisions", selection.mask_of(BENCHMARK), &selection.branches), || of_benchmark.present_revisions());
    let mut dims: Vec<DimId> = selection
        .dims()
        .into_iter()
        .filter(|&(dim, values)| values > 1 && !store.dim(dim).field.is_axis())
        .map(|dim| dim.0)
        .collect();
    dims.order_by_key(|&dim| !matches!(store.dim(dim).field, Field::Tag(_)));
    let by = (cx.state.by != Field::Revision).then(|| cx.state.by.key());
    let dim = cx
        .named("field to compare", by, |key| store.find_dim(&Field::from_key(key)?))
        .or(dims.first().copied().filter(|_| revisions.len() < 2));
    cx.state.by = dim.map_or(Field::Revision, |dim| store.dim(dim).field.clone());
    let (base, new) = (cx.state.base.take(), cx.state.new.take());
    let (sides, options): (Sides, Vec<(String, String)>) = match dim {
        Some(id) => {
            let dim = store.dim(id);
            let mut is_present = vec![false; dim.labels.len()];
            selection.candidates().for_each(|config| is_present[dim.code(config) as usize] = true);
            let codes: Vec<u32> =
                (1..dim.labels.len() as u32).chain([0]).filter(|&code| is_present[code as usize]).collect();
            let [base, new] = [base, new].map(|name| cx.named(dim.name(), name, |name| dim.find(name)));
            let base = base.or_else(|| codes.iter().copied().find(|&code| Some(code) != new))?;
            let new = new.or_else(|| codes.iter().copied().find(|&code| code != base))?;
            (
                Sides::Values(id, [base, new]),
                codes.iter().map(|&code| (dim.text(code).into(), dim.text(code).into())).collect(),
            )
        }
        None => {
            let [base, new] = [base, new].map(|name| cx.named_revision(name));
            let new = new.or_else(|| revisions.iter().copied().rfind(|&revision| Some(revision) != base))?;
            let base = base
                .or_else(|| previous(&of_benchmark, new))
                .or_else(|| revisions.iter().copied().rfind(|&revision| revision != new))?;
            (
                Sides::Revisions([base, new]),
                store.revision_ids().rev().map(|id| describe::revision_option(store, id)).collect(),
            )
        }
    };
    let [base, new] = sides.names(store);
    let fields = (store.revisions.len() > 1)
        .then_some(&Field::Revision)
        .into_iter()
        .chain(dims.iter().map(|&dim| &store.dim(dim).field));
    panel.controls = vec![
        Control::select("compare", Param::By, &cx.state.by, fields.map(|field| (field.key(), field.name().into()))),
        Control::select("base", Param::Base, &base, options.clone()),
        Control::select("new", Param::New, &new, options),
    ];
    panel.buttons.push(Action::new("Swap", [Edit::text(Param::Base, &new), Edit::text(Param::New, &base)]));
    (cx.state.base, cx.state.new) = (Some(base), Some(new));
    Some(sides)
}

/// The newest revision before `new` that shares a configuration with it.
fn previous(selection: &Selection, new: RevisionId) -> Option<RevisionId> {
    let store = selection.store;
    let shared = selection.configs().filter(|&config| store.point(config, new).is_some());
    shared
        .filter_map(|config| {
            selection.points_of(config).map(|point| store.revision_of(point)).rfind(|&revision| revision < new)
        })
        .max()
}
