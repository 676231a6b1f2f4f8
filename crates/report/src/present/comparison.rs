//! A comparison's title, figures and regions.

use super::region;
use crate::{
    link::{Edit, Key, Param},
    model::{Item, Stat, Tone},
    wording::{
        label::Labeller,
        number::{self, counted, grouped, percent},
        phrase, verdict,
    },
};
use benchscope_core::{
    analysis::compare::{ChangedRegion, Comparison, Geomean, Headline, Sides, VerdictCount},
    column::Field,
    metric::{Better, Meaning},
    pair::Pair,
    sort::distinct,
    store::Store,
    verdict::Verdict,
};

/// A note names this many.
const MOST_REVISIONS: usize = 3;

pub const NEEDS_TWO_SIDES: &str =
    "Compare needs two sides: two revisions, two files of one benchmark, or two values of a tag.";
pub const NO_MATCH: &str = "No configuration was measured on both sides.";
pub const NO_ROWS: &str = "Neither side has a measurement that matches the filters.";

/// The names of the sides on screen, where a commit is cut short.
pub fn side_labels(store: &Store, sides: Sides) -> Pair<String> {
    match sides {
        Sides::Revisions(revisions) => revisions.map(|id| store.revision(id).short.clone()),
        Sides::Values(..) => sides.names(store),
    }
}

pub fn title(store: &Store, sides: Sides) -> String {
    let Pair { base, new } = side_labels(store, sides);
    format!("{new} against {base}")
}

/// Tells the rows apart.
pub fn labeller(store: &Store, comparison: &Comparison) -> Labeller {
    Labeller::new(store, &comparison.configs(&comparison.rows), |dim| comparison.matching.loose.contains(&dim))
}

/// The geomean, and the count of each verdict. A click on a count lists only those rows, or all again if it is `listed`.
pub fn stats(store: &Store, headline: &Headline, listed: Option<Verdict>) -> Vec<Stat> {
    let better = store.meaning(headline.metric).better;
    let always: &[Verdict] =
        if better == Better::Unknown { &[Verdict::Changed] } else { &[Verdict::Worse, Verdict::Better] };
    let shown = headline.verdicts.iter().filter(|tally| tally.count > 0 || always.contains(&tally.verdict));
    let counts = shown.map(|&VerdictCount { verdict, count }| {
        let selected = listed == Some(verdict);
        let edit = if selected { Edit::clear(Param::Verdict) } else { Edit::set(Param::Verdict, &verdict) };
        let tone = if count > 0 { Tone::of_verdict(verdict) } else { Tone::Muted };
        Stat { edits: vec![edit], selected, ..Stat::new(grouped(count), verdict::name(verdict), tone) }
    });
    headline.geomean.map(|geomean| geomean_stat(geomean, better)).into_iter().chain(counts).collect()
}

fn geomean_stat(geomean: Geomean, better: Better) -> Stat {
    let interval = match geomean.interval {
        Some((low, high)) => format!("{} to {}", percent(low), percent(high)),
        None => "single runs, so no interval".into(),
    };
    let tone = if geomean.is_clear() { Tone::of_ratio(geomean.ratio, better) } else { Tone::Plain };
    Stat::new(percent(geomean.ratio), format!("geomean of {} ({interval})", grouped(geomean.count)), tone)
}

pub fn regions(store: &Store, headline: &Headline) -> Vec<Item> {
    let items = headline.regions.iter().map(|ChangedRegion { region, ratio }| {
        let (changed, members) = (region.changed, region.members.len());
        Item {
            text: format!(
                "{}: {}, {} of {}",
                region::text(store, region),
                number::rough_change(*ratio),
                grouped(changed),
                grouped(members)
            ),
            detail: if changed < members { counted(members - changed, "exception") } else { String::new() },
            tone: Tone::of_ratio(*ratio, store.meaning(headline.metric).better),
            edits: region::filters(store, region),
            ..Item::default()
        }
    });
    items.collect()
}

/// For a comparison of two values, the field and the revisions that it draws on, which its title leaves out.
pub fn basis(store: &Store, comparison: &Comparison) -> Option<String> {
    let Sides::Values(dim, _) = comparison.matching.sides else { return None };
    let points = comparison.rows.iter().flat_map(|&row| comparison.matching.all_points(row));
    let revisions = distinct(points.map(|&point| store.revision(store.revision_of(point)).short.as_str()));
    let mut text = format!("The sides are values of {}", store.dim(dim).name());
    if store.revisions.len() > 1 {
        text += &format!(", at revision {}", phrase::first_of(&revisions, MOST_REVISIONS));
    }
    Some(text + ".")
}

/// Says what keeps most rows from matching, if something does, and offers to ignore it besides the fields in `ignored`.
pub fn blocker(store: &Store, comparison: &Comparison, ignored: &[Field]) -> Option<Item> {
    let blocker = comparison.matching.blocker(store, &comparison.rows)?;
    let field = &store.dim(blocker.dim).field;
    let text = format!(
        "Few configurations match, because the sides differ in {}. {} more would without it.",
        field.name(),
        grouped(blocker.matches)
    );
    let ignore = Edit::set(Param::Ignore, &[ignored, std::slice::from_ref(field)].concat());
    Some(Item { tone: Tone::Warning, ..Item::new(text) }.offering(format!("Ignore {}", field.name()), [ignore]))
}

/// Asks which way is better, where that is not known.
pub fn missing_direction(meaning: &Meaning) -> Option<Item> {
    let set = |better| [Edit::set(Key::Better(meaning.name.clone()), &better)];
    (meaning.better == Better::Unknown).then(|| {
        Item::new(format!("It is not known which way {} is better.", meaning.title))
            .offering("Lower", set(Better::Lower))
            .offering("Higher", set(Better::Higher))
    })
}
