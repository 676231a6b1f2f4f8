//! Gives each measurement a revision, from its own field or its file's name, and puts the revisions in order.

use super::{dim::NONE, file::File, file_names, ids::Code, reading::Combine};
use crate::{column::Grouping, roles::Sheet, sort::Sort, text::words};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Debug, Default)]
pub struct Revision {
    /// Empty where the files name none.
    pub label: String,
    /// A commit id cut to as few digits as keep it apart.
    pub short: String,
    /// Its earliest run; NaN without dates.
    pub date: f64,
    pub branch: String,
    /// Set where the label is a file's name.
    pub from_file: bool,
    /// What the revision field says, even where a file's name has taken its place. It may be empty.
    pub stated: String,
    sequence: f64,
    file: usize,
}

impl Revision {
    /// The label, with [`NONE`] for none.
    pub fn name(&self) -> &str {
        if self.label.is_empty() { NONE } else { &self.label }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OrderRule {
    Sequence,
    Version,
    Date,
    FileName,
    #[default]
    Appearance,
}

pub struct Assigned {
    pub revisions: Vec<Revision>,
    /// For each measurement, a position in `revisions`.
    pub of_measurement: Vec<u32>,
}

/// Returns the revisions in order, and the rule that held.
/// `benchmarks` gives the benchmark of each of the `configs`.
pub fn assign(
    files: &mut [File],
    sheets: &[Sheet],
    configs: &mut Grouping,
    benchmarks: &[Code],
    combine: Combine,
) -> (Assigned, OrderRule) {
    let renamed = match combine {
        _ if files.len() < 2 => Vec::new(),
        Combine::Auto => sharing_files(files, sheets, configs, benchmarks),
        Combine::Revisions => (0..files.len()).collect(),
        Combine::Repeats | Combine::Benchmarks => Vec::new(),
    };
    // Where each side is several files, one a benchmark, what they have in common names the side.
    let stems: FxHashSet<String> = renamed.iter().map(|&at| file_names::benchmark(&files[at].table.name)).collect();
    let by_side = stems.len() > 1 && stems.len() * 2 <= renamed.len() && combine == Combine::Auto;
    for at in renamed {
        let name = &files[at].table.name;
        files[at].revision = Some(if by_side { file_names::run_name(name) } else { file_names::stem(name).into() });
    }
    let Assigned { revisions, mut of_measurement } = collect(files, sheets);
    let mut order: Vec<usize> = (0..revisions.len()).collect();
    let rule = sort(&mut order, &revisions, files);
    let mut ranks = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&at, rank)| ranks[at] = rank);
    of_measurement.iter_mut().for_each(|revision| *revision = ranks[*revision as usize]);
    let mut revisions: Vec<Revision> = order.into_iter().map(|at| revisions[at].clone()).collect();
    shorten(&mut revisions);
    (Assigned { revisions, of_measurement }, rule)
}

/// The revisions in order of first appearance.
fn collect(files: &[File], sheets: &[Sheet]) -> Assigned {
    let (mut revisions, mut known) = (Vec::<Revision>::new(), FxHashMap::<String, u32>::default());
    let mut of_measurement = Vec::with_capacity(sheets.iter().map(|sheet| sheet.count).sum());
    for (at, (file, sheet)) in files.iter().zip(sheets).enumerate() {
        let labels = sheet.revisions.as_ref().map_or(&[const { String::new() }][..], |coded| &coded.labels).to_vec();
        let mut ids = vec![u32::MAX; labels.len()];
        for measurement in 0..sheet.count {
            let code = sheet.revisions.as_ref().map_or(0, |coded| coded.codes[measurement] as usize);
            if ids[code] == u32::MAX {
                let label = match &file.revision {
                    Some(name) if labels.len() > 2 && code > 0 => format!("{} ({name})", labels[code]),
                    Some(name) => name.clone(),
                    None => labels[code].clone(),
                };
                ids[code] = *known.entry(label).or_insert_with_key(|label| {
                    let branch = sheet.branches.as_ref().map_or("", |coded| coded.label(measurement)).into();
                    let (label, from_file) = (label.clone(), file.revision.is_some());
                    revisions.push(Revision {
                        label,
                        short: String::new(),
                        date: f64::NAN,
                        branch,
                        from_file,
                        stated: labels[code].clone(),
                        sequence: f64::NAN,
                        file: at,
                    });
                    revisions.len() as u32 - 1
                });
            }
            let revision = &mut revisions[ids[code] as usize];
            for (earliest, values) in [(&mut revision.date, &sheet.dates), (&mut revision.sequence, &sheet.order)] {
                if let Some(values) = values
                    && (values[measurement] < *earliest || earliest.is_nan())
                {
                    *earliest = values[measurement];
                }
            }
            of_measurement.push(ids[code]);
        }
    }
    Assigned { revisions, of_measurement }
}

/// The files that must take their names as revisions, since another has the same configuration at the same revision.
fn sharing_files(files: &[File], sheets: &[Sheet], configs: &mut Grouping, benchmarks: &[Code]) -> Vec<usize> {
    let Assigned { revisions, of_measurement } = collect(files, sheets);
    let mut points = configs.clone();
    points.add(&of_measurement, revisions.len());
    let mut owners = vec![usize::MAX; points.count()];
    let (points, configs) = (points.ids(), configs.ids());
    let (mut pairs, mut unnamed) = (FxHashSet::default(), FxHashSet::default());
    for (at, file) in files.iter().enumerate() {
        for measurement in file.span.start as usize..file.span.end as usize {
            let owner = std::mem::replace(&mut owners[points[measurement] as usize], at);
            if owner < at && revisions[of_measurement[measurement] as usize].label.is_empty() {
                unnamed.insert(benchmarks[configs[measurement] as usize]);
            } else if owner < at {
                pairs.insert([owner, at]);
            }
        }
    }
    pairs.retain(|&[a, b]| !file_names::differ_only_by_number(&files[a].table.name, &files[b].table.name));
    let paired: FxHashSet<usize> = pairs.into_iter().flatten().collect();
    let lacks_revision = |measurement: u32| {
        revisions[of_measurement[measurement as usize] as usize].label.is_empty()
            && unnamed.contains(&benchmarks[configs[measurement as usize] as usize])
    };
    (0..files.len())
        .filter(|at| paired.contains(at) || (!unnamed.is_empty() && files[*at].span.clone().any(lacks_revision)))
        .collect()
}

fn sort(order: &mut [usize], revisions: &[Revision], files: &[File]) -> OrderRule {
    let named = || revisions.iter().filter(|revision| !revision.label.is_empty());
    let rank =
        |revision: &Revision| if revision.from_file { file_names::rank(&files[revision.file].table.name) } else { 0 };
    let rule = match () {
        () if named().all(|revision| revision.sequence.is_finite()) => OrderRule::Sequence,
        () if named().all(|revision| words::is_version(&revision.label)) => OrderRule::Version,
        () if named().any(|revision| revision.date.is_finite()) => OrderRule::Date,
        () if named().any(|revision| revision.from_file) => OrderRule::FileName,
        () => OrderRule::Appearance,
    };
    // Unknown sorts first. The sort is stable, so that ties keep the order of first appearance.
    let known = |value: f64| if value.is_nan() { f64::NEG_INFINITY } else { value };
    order.order_by(|&a, &b| {
        let (a, b) = (&revisions[a], &revisions[b]);
        let by_rule = match rule {
            OrderRule::Sequence => known(a.sequence).total_cmp(&known(b.sequence)),
            OrderRule::Version => {
                words::natural_order(a.label.trim_start_matches('v'), b.label.trim_start_matches('v'))
            }
            _ => std::cmp::Ordering::Equal,
        };
        rank(a).cmp(&rank(b)).then(by_rule).then(known(a.date).total_cmp(&known(b.date)))
    });
    if revisions.iter().any(|revision| rank(revision) != 0) { OrderRule::FileName } else { rule }
}

fn shorten(revisions: &mut [Revision]) {
    let cut = |revision: &Revision, digits: usize| match revision.name() {
        id if id.len() > 12 && words::is_hex_id(id) => id[..digits.min(id.len())].to_owned(),
        name => name.to_owned(),
    };
    let is_enough = |digits: &usize| {
        revisions.iter().map(|revision| cut(revision, *digits)).collect::<FxHashSet<_>>().len() == revisions.len()
    };
    // Git's usual abbreviation, and longer ones for where two commits start alike.
    let digits = [8, 12, 20].into_iter().find(is_enough).unwrap_or(usize::MAX);
    revisions.iter_mut().for_each(|revision| revision.short = cut(revision, digits));
}
