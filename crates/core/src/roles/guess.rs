//! The role that one column's name and values point to, before the other columns have a say.

use crate::{
    column::Role,
    metric,
    metric::Meaning,
    roles::{Reason, evidence::Evidence, guess::words::any_listed, names::Name},
    text::{number, words},
};

/// A column that is known to be an input is an axis if it holds numbers or sizes, and else a tag.
pub fn setting(evidence: &Evidence) -> Role {
    let is_size = evidence.sizes > 0 && evidence.numbers + evidence.sizes >= evidence.cells;
    if evidence.cells > 0 && (evidence.numbers == evidence.cells || is_size) { Role::Axis } else { Role::Tag }
}

pub fn role(column: &str, evidence: &Evidence) -> (Role, Reason) {
    let name = Name::new(column);
    let is_text = !evidence.is_numeric() && evidence.lists == 0;
    let is_measure = metric::is_measure(column);
    let exact = name.exact().map(|(role, _)| role);
    match exact {
        _ if evidence.cells == 0 => (Role::Ignored, Reason::Empty),
        Some(role @ (Role::Revision | Role::Branch | Role::Repository)) => (role, Reason::Name),
        Some(Role::Order) if evidence.most(evidence.dates) || name.last != "sequence" => (Role::Order, Reason::Name),
        _ if evidence.dates > 0 && evidence.most(evidence.dates + evidence.epochs) => (Role::Date, Reason::Dates),
        _ if name.suggests_date()
            && evidence.most(evidence.epochs)
            && (name.words.len() == 1 && name.last != "time" || !is_measure || is_epoch_seconds(evidence)) =>
        {
            (Role::Date, Reason::EpochTimes)
        }
        _ if name.is_status() && is_status(&name, evidence) => (Role::Status, Reason::Outcomes),
        _ if is_text && evidence.most(evidence.processors) => (Role::Hardware, Reason::Processors),
        Some(Role::Benchmark) if name.is_nested() && name.last == "name" && !column.starts_with("bench") => {
            (Role::Tag, Reason::Text)
        }
        Some(role) if is_text && evidence.booleans == 0 && role != Role::Order => (role, Reason::Name),
        _ if name.counts_runs() && !is_text && evidence.is_whole() && evidence.lists == 0 => {
            (Role::Note, Reason::RunCounter)
        }
        _ if name.is_label() && !is_short_list(&name, evidence) => (Role::Note, Reason::RunLabel),
        _ if evidence.most(evidence.opaque) => (Role::Note, Reason::Opaque),
        _ if evidence.prose * 3 > evidence.cells => (Role::Note, Reason::Prose),
        _ if evidence.most(evidence.lists) => list_role(&name, is_measure, evidence),
        _ if setting(evidence) == Role::Axis && evidence.sizes > 0 && name.suggests_input() => {
            (Role::Axis, Reason::Sizes)
        }
        _ if is_text
            && is_measure
            && (evidence.failures == evidence.cells || evidence.most(evidence.worded_numbers)) =>
        {
            (Role::Metric, Reason::NamedLikeResult)
        }
        _ if is_text => (Role::Tag, Reason::Text),
        Some(Role::Host | Role::Hardware) if evidence.is_whole() && evidence.distinct_count() <= 16 => {
            (Role::Tag, Reason::MachineNumber)
        }
        _ if name.is_version()
            && evidence.distinct_count() <= 16
            && Meaning::of(column, None).unit.symbol.is_empty()
            && (!is_measure || evidence.distinct_count() == 1)
            && is_version_like(&name, evidence) =>
        {
            (Role::Tag, Reason::Version)
        }
        _ => number_role(column, &name, is_measure, evidence),
    }
}

/// Times since 1970 lie close together, where durations of that size would not.
fn is_epoch_seconds(evidence: &Evidence) -> bool {
    let is_recent = |text: &String| {
        text.starts_with('1') && text.split('.').next().is_some_and(|whole| [10, 13].contains(&whole.len()))
    };
    let values = evidence.distinct.as_deref().unwrap_or_default();
    evidence.epochs == evidence.cells
        && !values.is_empty()
        && values.iter().all(|text| {
            is_recent(text) && matches!(text.as_bytes()[1], b'5'..=b'9') && text.get(..3) == values[0].get(..3)
        })
}

/// A column named for a library holds its version if it is constant or is called a version: `torch` may be a timing.
fn is_version_like(name: &Name, evidence: &Evidence) -> bool {
    any_listed("version ver capability driver", &name.words)
        || (evidence.distinct_count() == 1 && name.last != "torch")
        || (evidence.distinct_count() <= 2 && evidence.cells > 2 * evidence.distinct_count())
        || name.is_nested()
}

/// A `model_id` or `device_id` with a few values that recur is a setting after all.
fn is_short_list(name: &Name, evidence: &Evidence) -> bool {
    let is_of_run = any_listed("run job trace request session build workflow process", &name.words);
    name.words.len() > 1
        && name.last.ends_with("_id")
        && !is_of_run
        && evidence.opaque == 0
        && evidence.hex_ids == 0
        && evidence.distinct_count() <= 16
}

fn is_status(name: &Name, evidence: &Evidence) -> bool {
    let is_flag =
        evidence.distinct.as_ref().is_some_and(|values| values.iter().all(|value| words::listed("0 1", value)));
    match () {
        () if any_listed("exit returncode", &name.words) => true,
        () if evidence.is_numeric() => is_flag && name.words.len() == 1 && name.last != "result",
        () if evidence.booleans == evidence.cells => {
            name.words.len() == 1 || any_listed("is occurred has", &name.words)
        }
        () => evidence.lists == 0 && (evidence.failures > 0 || any_listed("status error failure", &name.words)),
    }
}

fn list_role(name: &Name, is_measure: bool, evidence: &Evidence) -> (Role, Reason) {
    let is_shape = any_listed("shape shapes dims size sizes", &name.words);
    match () {
        () if is_measure || any_listed("samples times timings values runs data", &name.words) => {
            (Role::Metric, Reason::SampleLists)
        }
        () if evidence.sample_lists > 0 && !is_shape => (Role::Note, Reason::OtherLists),
        () if is_shape || evidence.distinct_count() > 1 => (Role::Axis, Reason::Shapes),
        () => (Role::Tag, Reason::OneList),
    }
}

fn number_role(column: &str, name: &Name, is_measure: bool, evidence: &Evidence) -> (Role, Reason) {
    let distinct = evidence.distinct_count();
    let recurs = distinct <= evidence.cells / 2;
    let is_round = evidence.is_whole() && evidence.most(evidence.round_numbers + evidence.non_finite);
    let meaning = Meaning::of(column, None);
    let is_usage = any_listed("peak max used usage allocated reserved mem memory rss vram", &name.words);
    if meaning.unit.is_bytes() && any_listed("total capacity", &name.words) && distinct == 1 && evidence.cells > 1 {
        return (Role::Note, Reason::MachineConstant);
    }
    if meaning.unit.is_bytes()
        && !is_usage
        && evidence.is_whole()
        && (name.suggests_input() || is_round && name.words.len() == 1)
    {
        return (Role::Axis, Reason::ChosenSize);
    }
    match () {
        () if any_listed("timeout limit budget", &name.words) && recurs => (Role::Axis, Reason::ChosenLimit),
        () if is_measure || evidence.unit.is_some() => (Role::Metric, Reason::NamedLikeResult),
        () if name.suggests_input() && (evidence.is_whole() || recurs || has_few_digits(evidence)) => {
            (Role::Axis, Reason::NamedLikeInput)
        }
        () if evidence.is_whole() && (is_round || recurs) => (Role::Axis, Reason::RoundNumbers),
        () if evidence.is_whole() && is_progression(evidence) => (Role::Axis, Reason::EvenlySpaced),
        () if distinct <= evidence.cells / 4 && distinct <= 16 && has_few_digits(evidence) => {
            (Role::Axis, Reason::FewNumbers)
        }
        () if distinct == 1 && evidence.cells > 4 && evidence.distinct.iter().flatten().all(|text| text.len() <= 6) => {
            (Role::Axis, Reason::OneNumber)
        }
        () => (Role::Metric, Reason::FreeNumbers),
    }
}

fn distinct_numbers(evidence: &Evidence) -> Vec<f64> {
    crate::stats::distinct(evidence.distinct.iter().flatten().filter_map(|text| number::parse(text, evidence.assumed)))
}

pub fn has_few_digits(evidence: &Evidence) -> bool {
    let is_short = |value: &f64| {
        !value.is_finite()
            || ((value * 100.0).round() - value * 100.0).abs() < 1e-9 && (value * 100.0).round() % 5.0 == 0.0
    };
    evidence.distinct.is_some() && distinct_numbers(evidence).iter().all(is_short)
}

fn is_progression(evidence: &Evidence) -> bool {
    let values = distinct_numbers(evidence);
    values.len() > 2 && values.windows(3).all(|three| three[1] - three[0] == three[2] - three[1])
}
