//! What is compared with what.

use crate::{
    analysis::{
        selection::Selection,
        settle::{Absences, Absent},
    },
    column::Field,
    pair::{Pair, Side},
    sort::Sort,
    state::CompareState,
    store::{BENCHMARK, Code, ConfigId, DimId, RevisionId, Store},
};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Sides {
    Revisions(Pair<RevisionId>),
    /// Two values of one dimension.
    Values(DimId, Pair<Code>),
}

impl Sides {
    /// The dimensions that have two values to compare. Tags come first.
    pub fn comparable_dims(selection: &Selection) -> Vec<DimId> {
        let store = selection.store;
        let mut dims: Vec<DimId> = selection.varying_dims().filter(|&dim| !store.is_axis(dim)).collect();
        dims.order_by_key(|&dim| !store.is_tag(dim));
        dims
    }

    /// The sides in the state. By default they are the newest two revisions, or the first two values of a tag.
    pub(super) fn settle(selection: &Selection, state: &CompareState, absences: &mut Absences) -> Option<Self> {
        let store = selection.store;
        let history = Selection { branches: selection.branches.clone(), ..selection.whole_benchmarks() };
        let inputs = ("revisions", selection.mask_of(BENCHMARK), &selection.branches);
        let revisions = store.remember(inputs, || history.present_revisions());
        let named = store.find_dim(&state.by);
        if named.is_none() && state.by != Field::Revision {
            absences.note(Absent::FieldToCompare(state.by.clone()));
        }
        let stand_in = || Self::comparable_dims(selection).first().copied().filter(|_| revisions.len() < 2);
        let names = state.sides.as_ref().map(Option::as_deref);
        match named.or_else(stand_in) {
            Some(dim) => two_values(selection, dim, names, absences),
            None => two_revisions(&history, &revisions, names, absences),
        }
    }

    pub fn field(self, store: &Store) -> Field {
        match self {
            Self::Revisions(_) => Field::Revision,
            Self::Values(dim, _) => store.dim(dim).field.clone(),
        }
    }

    /// Their names in a link.
    pub fn names(self, store: &Store) -> Pair<String> {
        match self {
            Self::Revisions(revisions) => revisions.map(|id| store.revision(id).name().into()),
            Self::Values(dim, codes) => codes.map(|code| store.dim(dim).text(code).into()),
        }
    }

    /// The dimensions in which the sides differ by design. Another host implies its hardware, and the reverse.
    pub(super) fn dims(self, store: &Store) -> Vec<DimId> {
        const MACHINE: [Field; 2] = [Field::Host, Field::Hardware];
        match self {
            Self::Values(dim, _) if MACHINE.contains(&store.dim(dim).field) => {
                MACHINE.iter().filter_map(|field| store.find_dim(field)).collect()
            }
            Self::Values(dim, _) => vec![dim],
            Self::Revisions(_) => Vec::new(),
        }
    }

    /// Whether a configuration can be on a side.
    #[inline]
    pub(super) fn admits(self, store: &Store, config: ConfigId, side: Side) -> bool {
        match self {
            Self::Revisions(_) => true,
            Self::Values(dim, codes) => store.dim(dim).code(config) == codes[side],
        }
    }
}

fn two_values(selection: &Selection, id: DimId, names: Pair<Option<&str>>, absences: &mut Absences) -> Option<Sides> {
    let dim = selection.store.dim(id);
    let named = names
        .map(|name| absences.find(name, |name| Absent::Side { field: dim.field.clone(), name }, |name| dim.find(name)));
    let codes = selection.present_values(id);
    let base = named.base.or_else(|| codes.iter().copied().find(|&code| Some(code) != named.new))?;
    let new = named.new.or_else(|| codes.iter().copied().find(|&code| code != base))?;
    Some(Sides::Values(id, Pair { base, new }))
}

fn two_revisions(
    history: &Selection,
    revisions: &[RevisionId],
    names: Pair<Option<&str>>,
    absences: &mut Absences,
) -> Option<Sides> {
    let named = names.map(|name| absences.revision(history.store, name));
    let newest_but = |taken: Option<RevisionId>| revisions.iter().copied().rfind(|&revision| Some(revision) != taken);
    let new = named.new.or_else(|| newest_but(named.base))?;
    let base = named.base.or_else(|| previous(history, new)).or_else(|| newest_but(Some(new)))?;
    Some(Sides::Revisions(Pair { base, new }))
}

/// The newest revision before `new` that shares a configuration with it.
fn previous(history: &Selection, new: RevisionId) -> Option<RevisionId> {
    let store = history.store;
    let last_before =
        |config| history.points_of(config).map(|point| store.revision_of(point)).rfind(|&revision| revision < new);
    history.configs().filter(|&config| store.point(config, new).is_some()).filter_map(last_before).max()
}
