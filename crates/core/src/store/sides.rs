//! Keeps files that measure the same thing apart, by giving them revisions from their paths.

use super::{file::File, file_names, ids::Code, paths::PathReading};
use rustc_hash::{FxHashMap, FxHashSet};

/// The side of files whose paths add nothing to what the other sides' say.
const UNMARKED: &str = "original";

/// What the measurements are, by the files' own fields. Each slice has an item for each measurement.
pub struct Stated<'a> {
    pub points: &'a [u32],
    pub point_count: usize,
    /// The benchmark of each measurement that has no revision.
    pub unrevised: &'a [Option<Code>],
}

/// The revision that each file takes from its path, if it needs one.
pub fn name(files: &[File], paths: &[PathReading], stated: &Stated) -> Vec<Option<String>> {
    let mut groups = overlapping(files, stated);
    groups.retain(|group| group.iter().any(|&at| paths[at].identity != paths[group[0]].identity));
    let sides_suffice = groups.iter().all(|group| {
        let mut identities = FxHashMap::default();
        group.iter().all(|&at| *identities.entry(&paths[at].side).or_insert(&paths[at].identity) == &paths[at].identity)
    });
    let label = |at: usize| if sides_suffice { &paths[at].side } else { &paths[at].identity };

    // Files without a revision follow their benchmark or their side, though they may overlap no other file.
    let contested: FxHashSet<usize> = groups.into_iter().flatten().collect();
    let unrevised = |at: usize| files[at].measurements().filter_map(|measurement| stated.unrevised[measurement.at()]);
    let benchmarks: FxHashSet<Code> = contested.iter().flat_map(|&at| unrevised(at)).collect();
    let labels: FxHashSet<&String> = contested.iter().map(|&at| label(at)).collect();
    let is_named = |at: usize| {
        let is_known_side = labels.contains(label(at));
        contested.contains(&at)
            || (!contested.is_empty()
                && unrevised(at).any(|benchmark| is_known_side || benchmarks.contains(&benchmark)))
    };
    let named: Vec<Option<&String>> = (0..files.len()).map(|at| is_named(at).then(|| label(at))).collect();

    let (mut labels, mut stems) = (FxHashSet::default(), FxHashSet::default());
    let mut named_files =
        named.iter().zip(files).filter_map(|(label, file)| Some(((*label)?, file_names::stem(&file.table.name))));
    let is_one_file_each = named_files.all(|(label, stem)| labels.insert(label) && stems.insert(stem));
    let spell = |(label, file): (&Option<&String>, &File)| {
        Some(match (*label)?.as_str() {
            _ if is_one_file_each => file_names::stem(&file.table.name).into(),
            "" => UNMARKED.into(),
            label => label.into(),
        })
    };
    named.iter().zip(files).map(spell).collect()
}

/// The sets of files that are joined by sharing a configuration at a revision.
fn overlapping(files: &[File], stated: &Stated) -> Vec<Vec<usize>> {
    let (mut owners, mut pairs) = (vec![usize::MAX; stated.point_count], FxHashSet::default());
    for (at, file) in files.iter().enumerate() {
        for measurement in file.measurements() {
            let owner = std::mem::replace(&mut owners[stated.points[measurement.at()] as usize], at);
            if owner < at {
                pairs.insert([owner, at]);
            }
        }
    }
    let mut leaders: Vec<usize> = (0..files.len()).collect();
    for pair in pairs {
        let [kept, merged] = pair.map(|at| leaders[at]);
        leaders.iter_mut().filter(|leader| **leader == merged).for_each(|leader| *leader = kept);
    }
    let mut groups = vec![Vec::new(); files.len()];
    leaders.into_iter().enumerate().for_each(|(at, leader)| groups[leader].push(at));
    groups.retain(|group| group.len() > 1);
    groups
}
