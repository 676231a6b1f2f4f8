//! Corrects the roles of single columns by what the columns show together.

use super::{Assignment, Plan, case, names::Name};
use crate::{
    column::{Grouping, Role},
    import::{Coded, Column, MOST_CODED, Table},
    metric::{self, Meaning},
    roles::{Reason, guess::has_few_digits, rank_by_name},
    sort::Sort,
    text::words,
};

pub fn refine(plan: &mut Plan, tables: &[&Table]) {
    let Some(largest) = tables.iter().max_by_key(|table| (table.rows(), &table.name)) else { return };
    long_form(&mut plan.columns);
    for role in [Role::Revision, Role::Benchmark, Role::Date, Role::Host, Role::Hardware, Role::Order] {
        keep_one(plan, role, largest);
    }
    stand_in_revision(&mut plan.columns);
    trailing_results(&mut plan.columns);
    row_labels(plan, largest);
    inputs_and_outputs(plan, largest);
    cases(plan, largest);
    if !largest.format.is_json() {
        providers(&mut plan.columns);
    }
}

fn find(columns: &[Assignment], role: Role) -> Option<usize> {
    columns.iter().position(|column| column.role == role)
}

/// A column of metric names or of units needs a column of values beside it.
fn long_form(columns: &mut [Assignment]) {
    if find(columns, Role::Value).is_some() {
        return;
    }
    let describes = |column: &Assignment| matches!(column.role, Role::MetricName | Role::Unit);
    let is_value = |column: &Assignment| {
        column.is_inferred()
            && Name::new(&column.name).is_value()
            && (column.evidence.is_numeric() || column.holds_lists())
    };
    let results: Vec<usize> = (0..columns.len()).filter(|&at| columns[at].role == Role::Metric).collect();
    let value = columns.iter().position(is_value).or(if let [only] = results[..] { Some(only) } else { None });
    match value.filter(|_| columns.iter().any(describes)) {
        Some(at) => columns[at].set(Role::Value, Reason::LongFormValue),
        None => {
            columns.iter_mut().filter(|column| describes(column)).for_each(|column| column.set(Role::Tag, Reason::Text))
        }
    }
}

fn column_of<'a>(table: &'a Table, assignment: &Assignment) -> Option<&'a Column> {
    table.column(&assignment.column)
}

/// Of several columns for one role, the best stays. So do those that only fill its gaps.
fn keep_one(plan: &mut Plan, role: Role, table: &Table) {
    let mut rivals: Vec<&mut Assignment> = plan.columns.iter_mut().filter(|column| column.role == role).collect();
    rivals.order_by_key(|column| {
        let rank = rank_by_name(&column.name, role).unwrap_or(usize::MAX);
        (
            column.is_inferred(),
            column.evidence.cells * 2 < table.rows(),
            rank,
            std::cmp::Reverse(column.evidence.cells),
            column.name.clone(),
        )
    });
    let Some((best, others)) = rivals.split_first_mut() else { return };
    for other in others.iter_mut().filter(|other| other.is_inferred()) {
        if column_of(table, best).zip(column_of(table, other)).is_some_and(|(best, other)| best.overlaps(other)) {
            let demoted = if role.is_key() { Role::Tag } else { Role::Note };
            other.set(demoted, Reason::Taken { by: best.name.clone() });
        }
    }
}

/// With no revision column, commit ids under another name, a plain `version` or a branch tell the builds apart.
fn stand_in_revision(columns: &mut [Assignment]) {
    let stands_in = |column: &&mut Assignment| {
        let all = |test: fn(&str) -> bool| {
            column.values().is_some_and(|values| !values.is_empty() && values.iter().all(|value| test(value)))
        };
        let is_commit = words::any_listed("git commit sha rev build version", &words::words(&column.name))
            && all(words::is_hex_id)
            && column.evidence.numbers < column.evidence.cells;
        let is_version = words::listed("version release build", &words::key(&column.name)) && all(words::is_version);
        column.is_inferred() && (is_commit || is_version || column.role == Role::Branch)
    };
    if find(columns, Role::Revision).is_none()
        && let Some(column) = columns.iter_mut().filter(stands_in).min_by_key(|column| column.role == Role::Branch)
    {
        column.set(Role::Revision, Reason::StandInRevision);
    }
}

/// Tables list inputs first. So `4.0` after a result is a result, and in a table with no result so is the last number.
fn trailing_results(columns: &mut [Assignment]) {
    let is_open = |column: &Assignment| {
        column.role == Role::Axis
            && column.is_inferred()
            && !column.holds_lists()
            && !Name::new(&column.name).suggests_input()
    };
    match columns.iter().position(|column| column.role.holds_results()) {
        Some(first) => {
            let later =
                columns[first..].iter_mut().filter(|column| is_open(column) && column.evidence.with_fraction > 0);
            later.for_each(|column| column.set(Role::Metric, Reason::FractionAmongResults));
        }
        None => {
            if let Some(last) =
                columns.iter_mut().rfind(|column| is_open(column) && column.evidence.distinct_count() > 1)
            {
                last.set(Role::Metric, Reason::LastNumbers);
            }
        }
    }
}

/// Whether a column tells apart rows that are no repeats of each other.
fn is_key(column: &Assignment) -> bool {
    column.role.is_key() || matches!(column.role, Role::Revision | Role::MetricName)
}

/// How many rows of a table differ in their keys, without one column and with it.
struct DistinctRows {
    without: usize,
    with: usize,
    /// That column's cells.
    coded: Coded,
}

/// Of the other columns, only those count whose positions pass `keys`.
fn distinct_rows(
    plan: &Plan,
    table: &Table,
    column: &Assignment,
    keys: impl Fn(usize) -> bool,
) -> Option<DistinctRows> {
    let coded = column_of(table, column)?.coded(table.rows());
    let mut grouping = Grouping::new(table.rows());
    for (at, other) in plan.columns.iter().enumerate() {
        if is_key(other)
            && keys(at)
            && other.column != column.column
            && let Some(cells) = column_of(table, other)
        {
            let cells = cells.coded(table.rows());
            grouping.add(&cells.codes, cells.labels.len());
        }
    }
    let without = grouping.count();
    grouping.add(&coded.codes, coded.labels.len());
    Some(DistinctRows { without, with: grouping.count(), coded })
}

/// A `qps` whose few values are each crossed with every configuration was set, and not measured. A count that stands
/// among the results and follows from the settings was measured, and not set.
fn inputs_and_outputs(plan: &mut Plan, table: &Table) {
    let Some(first_result) =
        plan.columns.iter().position(|column| column.role.holds_results() && !column.declared.bookkeeping)
    else {
        return;
    };
    for at in 0..plan.columns.len() {
        let column = &plan.columns[at];
        let (evidence, values) = (&column.evidence, column.evidence.distinct_count());
        let has_other_result =
            || plan.columns.iter().any(|other| other.role.holds_results() && other.evidence.distinct_count() > values);
        let may_be_input = column.role == Role::Metric
            && evidence.is_balanced
            && values <= evidence.cells / 2
            && has_few_digits(evidence)
            && has_other_result();
        let is_doubtful = |at: usize| {
            plan.columns[at].role == Role::Axis
                && plan.columns[at].is_inferred()
                && at > first_result
                && !Name::new(&plan.columns[at].name).names_input()
        };
        let may_be_output = is_doubtful(at) && has_other_axis(plan, at);
        if !column.is_inferred() || column.holds_lists() || values < 2 || !(may_be_input || may_be_output) {
            continue;
        }
        match distinct_rows(plan, table, column, |other| may_be_output || !is_doubtful(other)) {
            Some(DistinctRows { without, with, .. }) if may_be_input && without > 1 && with == without * values => {
                plan.columns[at].set(Role::Axis, Reason::Crossed)
            }
            Some(DistinctRows { without, with, .. }) if may_be_output && with == without => {
                plan.columns[at].set(Role::Metric, Reason::DerivedResult)
            }
            _ => {}
        }
    }
}

/// Finds the columns that label a row or a configuration without being one of its settings.
fn row_labels(plan: &mut Plan, table: &Table) {
    /// A column with fewer values may follow from the settings by chance.
    const FEWEST_VALUES: usize = 8;
    let mut suspects: Vec<usize> = (0..plan.columns.len()).filter(|&at| is_key(&plan.columns[at])).collect();
    suspects.order_by_key(|&at| std::cmp::Reverse(plan.columns[at].evidence.distinct_count()));
    for at in suspects {
        let suspect = &plan.columns[at];
        let values = suspect.evidence.distinct_count();
        let is_input =
            suspect.role == Role::Axis && (suspect.holds_lists() || Name::new(&suspect.name).suggests_input());
        let is_open =
            suspect.is_inferred() && matches!(suspect.role, Role::Axis | Role::Tag | Role::Benchmark) && !is_input;
        let others = || plan.columns.iter().filter(|other| is_key(other) && other.column != suspect.column);
        // A label has more values than any setting that it spells out.
        let is_finest = values > MOST_CODED || others().all(|other| other.evidence.distinct_count() < values);
        if !is_open || values < FEWEST_VALUES || !is_finest {
            continue;
        }
        let Some(DistinctRows { without, with, coded }) = distinct_rows(plan, table, suspect, |_| true) else {
            continue;
        };
        let is_unique = coded.labels.len() - 1 == table.rows();
        let is_serial = is_unique
            && suspect.role != Role::Benchmark
            && without > 1
            && coded.labels[1..].iter().all(|label| same_but_digits(label, &coded.labels[1]));
        if with == without {
            plan.columns[at].set(Role::Note, Reason::DerivedLabel);
        } else if is_serial && (suspect.role == Role::Tag || is_counter(&coded.labels[1..])) && has_other_axis(plan, at)
        {
            plan.columns[at].set(Role::Note, Reason::RowNumber);
        }
    }
}

fn has_other_axis(plan: &Plan, than: usize) -> bool {
    plan.columns
        .iter()
        .enumerate()
        .any(|(at, column)| at != than && column.role == Role::Axis && column.evidence.distinct_count() > 1)
}

fn same_but_digits(a: &str, b: &str) -> bool {
    a.chars().filter(|c| !c.is_ascii_hexdigit()).eq(b.chars().filter(|c| !c.is_ascii_hexdigit()))
}

fn is_counter(labels: &[String]) -> bool {
    let (least, most) = crate::stats::extent(labels.iter().filter_map(|label| label.parse().ok()));
    most - least + 1.0 == labels.len() as f64
}

/// Where no column is an axis, the sweep may be in the names.
fn cases(plan: &mut Plan, table: &Table) {
    let is_sweep = |column: &Assignment| {
        let all =
            || column_of(table, column).map(|cells| cells.coded(table.rows()).labels.split_off(1)).unwrap_or_default();
        column.is_inferred()
            && matches!(column.role, Role::Benchmark | Role::Tag)
            && column.values().map_or_else(|| case::are_a_sweep(&all()), case::are_a_sweep)
    };
    let has_axis = has_other_axis(plan, usize::MAX) || find(&plan.columns, Role::AxisValue).is_some();
    if let Some(column) = plan.columns.iter_mut().find(|column| !has_axis && is_sweep(column)) {
        column.set(Role::Case, Reason::SizesInNames);
    }
}

/// Triton writes the axes and then a column for each provider; tritonbench names them `<provider>-<metric>`.
fn providers(columns: &mut [Assignment]) {
    let only_inputs = columns
        .iter()
        .all(|column| column.is_inferred() && matches!(column.role, Role::Axis | Role::Metric | Role::Note));
    let mut results: Vec<&mut Assignment> = columns.iter_mut().filter(|column| column.role == Role::Metric).collect();
    let meanings: Vec<Meaning> = results.iter().map(|column| Meaning::of(&column.name, None)).collect();
    let is_triton = meanings.iter().all(|meaning| {
        meaning.unit == meanings[0].unit
            && !metric::is_measure(&meaning.title)
            && (meaning.title == meaning.name || meaning.name.ends_with(')'))
    });
    let suffixes: Vec<Option<&str>> =
        meanings.iter().map(|meaning| super::unfold::split_provider(&meaning.name).1).collect();
    let is_tritonbench =
        suffixes.iter().all(Option::is_some) && suffixes.iter().skip(1).any(|suffix| *suffix == suffixes[0]);
    if only_inputs && results.len() > 1 && (is_triton || is_tritonbench) {
        results.iter_mut().for_each(|column| column.set(Role::Provider, Reason::Implementations));
    }
}
