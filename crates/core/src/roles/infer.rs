//! Gives each column a role: the user's, else its format's, else the one that its name and values point to.

use super::{Role, cells::Notation, evidence::Evidence, names::Name, profile::Profile, structure};
use crate::{
    import::{Cell, Column, Declared, Refusal, Table, limits::Limits},
    metric::{
        Meaning, {self},
    },
    text::{
        number::{
            DecimalMark, {self},
        },
        words::{
            any_listed, {self},
        },
    },
};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Assignment {
    /// The column's name in the file.
    pub column: String,
    /// The name that it goes by: `m` for `tags.shape.m`.
    pub name: String,
    pub role: Role,
    pub reason: String,
    pub declared: Declared,
    pub notation: Notation,
    /// A choice made in reading it that the user should know of.
    pub doubt: Option<String>,
    pub(super) evidence: Evidence,
}

/// The roles for a set of like files. They are judged together, so that a column means the same in each.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Positions in the list of tables.
    pub tables: Vec<usize>,
    pub format: String,
    pub columns: Vec<Assignment>,
    pub(super) profile: Profile,
    by_name: FxHashMap<String, usize>,
}

impl Plan {
    /// The plan with the roles that the user chose, by column name.
    pub fn corrected(&self, roles: &BTreeMap<String, Role>) -> Self {
        let mut plan = self.clone();
        for column in &mut plan.columns {
            if let Some(&role) = roles.get(&column.column) {
                column.set(role, "your choice");
            }
        }
        plan
    }

    /// Refuses a table that gives no measurement, or more dimensions than memory can hold.
    pub fn check(&self, table: &Table) -> Result<(), Refusal> {
        let with =
            |wanted: fn(Role) -> bool| table.columns.iter().filter(move |column| wanted(self.assignment(column).role));
        Limits::default().check_memory(4 * table.rows() as u64 * with(Role::is_key).count() as u64)?;
        let has_number = |column: &Column| {
            let (notation, mut found) = (&self.assignment(column).notation, false);
            let mut is_number = |cell: Cell| {
                notation.number(cell).is_some_and(f64::is_finite)
                    || matches!(cell, Cell::Text(text) if text.starts_with('['))
            };
            column.runs().next().and_then(|run| column.cell(run.start)).is_some_and(&mut is_number) || {
                column.tally(|cell, _| found |= is_number(cell));
                found
            }
        };
        // Whole numbers alone may all have been taken for axes, which the Data view can mend.
        let is_usable = (self.profile.describes_runs && table.rows() > 0)
            || with(Role::holds_results).any(has_number)
            || with(|role| role == Role::Axis).count() > 1 && with(Role::holds_results).count() == 0;
        let cause = match table.problems.0.iter().max_by_key(|problem| problem.count) {
            _ if is_usable => return Ok(()),
            Some(problem) if problem.count >= table.rows() => {
                format!("{}: {}", table.place(problem.lines[0]), problem.cause)
            }
            _ if table.rows() == 0 => "it has no rows".into(),
            _ => "no column holds a numeric result".into(),
        };
        Err(Refusal::NoMeasurement(cause))
    }

    pub fn is_pytorch(&self) -> bool {
        self.profile.pytorch
    }

    pub fn assignment(&self, column: &Column) -> &Assignment {
        &self.columns[self.by_name[&column.name]]
    }
}

impl Assignment {
    pub(super) fn set(&mut self, role: Role, reason: &str) {
        (self.role, self.reason) = (role, reason.into());
    }

    pub(super) fn is_inferred(&self) -> bool {
        self.declared.role.is_none()
    }

    /// Whether its cells are read as numbers or dates.
    pub fn is_read(&self) -> bool {
        self.role.holds_results() || matches!(self.role, Role::Axis | Role::AxisValue | Role::Date)
    }

    /// The number of cells that hold a value.
    pub fn cells(&self) -> usize {
        self.evidence.cells
    }

    /// The distinct values, where they are few.
    pub fn values(&self) -> Option<&[String]> {
        self.evidence.distinct.as_deref()
    }

    pub fn holds_lists(&self) -> bool {
        self.evidence.lists > 0
    }
}

pub fn plan(tables: &[&Table]) -> Vec<Plan> {
    let mut sets: Vec<Vec<usize>> = Vec::new();
    for (at, table) in tables.iter().enumerate() {
        match sets.iter_mut().find(|set| are_alike(tables[set[0]], table)) {
            Some(set) => set.push(at),
            None => sets.push(vec![at]),
        }
    }
    sets.into_iter().map(|set| plan_set(tables, set)).collect()
}

fn are_alike(a: &Table, b: &Table) -> bool {
    let keys: rustc_hash::FxHashSet<String> = a.columns.iter().map(|column| words::key(&column.name)).collect();
    let shared = b.columns.iter().filter(|column| keys.contains(&words::key(&column.name))).count();
    a.format == b.format && shared * 3 >= a.columns.len().max(b.columns.len()) * 2
}

fn plan_set(all: &[&Table], set: Vec<usize>) -> Plan {
    let tables: Vec<&Table> = set.iter().map(|&at| all[at]).collect();
    let (mut by_name, mut pooled) = (FxHashMap::default(), Vec::<Vec<&Column>>::new());
    for column in tables.iter().flat_map(|table| &table.columns) {
        match *by_name.entry(column.name.clone()).or_insert(pooled.len()) {
            at if at < pooled.len() => pooled[at].push(column),
            _ => pooled.push(vec![column]),
        }
    }
    let names: Vec<&str> = pooled.iter().map(|columns| columns[0].name.as_str()).collect();
    let has_own_roles = pooled.iter().any(|columns| columns[0].declared.role.is_some());
    let profile = Profile::recognise(&names).filter(|_| !has_own_roles);
    let format = profile.as_ref().map_or(&tables[0].format, |profile| &profile.name).clone();
    let profile = profile.unwrap_or_default();

    let evidence: Vec<Evidence> = pooled.iter().map(|columns| Evidence::of(columns, DecimalMark::Point)).collect();
    let mut marks = evidence.iter().filter(|evidence| evidence.most(evidence.numbers)).filter_map(Evidence::mark);
    let file_mark = marks.next().filter(|&first| marks.all(|mark| mark == first));
    let columns = pooled.iter().zip(evidence).map(|(columns, evidence)| {
        let (notation, doubt) = evidence.notation(file_mark, tables[0].format == "semicolon-separated");
        // The role must follow from the numbers as they will be read: `2.048` may be whole.
        let evidence = if notation.mark == evidence.assumed { evidence } else { Evidence::of(columns, notation.mark) };
        let column = columns[0];
        let (declared, source) = match declaration(&column.name).filter(|_| !has_own_roles && profile.name.is_empty()) {
            Some(declared) => (declared, "declared in the file".to_owned()),
            None if has_own_roles => (column.declared.clone(), format!("known from {format}")),
            None => (profile.declare(&column.name, &names), format!("known from {format}")),
        };
        let name = declared.alias.clone().unwrap_or_else(|| column.name.clone());
        let (role, reason) = match declared.role {
            Some(Role::Setting) => (setting(&evidence), source),
            Some(role) => (role, source),
            None => {
                let (role, reason) = infer(&name, &evidence);
                (role, reason.into())
            }
        };
        Assignment { column: column.name.clone(), name, role, reason, declared, notation, doubt, evidence }
    });
    let mut plan = Plan { tables: set, columns: columns.collect(), format, profile, by_name };
    structure::refine(&mut plan, &tables);
    plan
}

/// `shape`, `tags` and `metrics` declare the roles of their fields.
fn declaration(column: &str) -> Option<Declared> {
    let (parent, name) = column.split_once('.')?;
    let (role, alias) = match (words::key(parent).as_str(), name.strip_prefix("shape.")) {
        ("shape", _) => (Role::Axis, name),
        ("metrics", _) => (Role::Metric, name),
        ("tags", Some(axis)) => (Role::Axis, axis),
        ("tags", _) if words::listed("rev commit", &words::key(name)) => (Role::Revision, name),
        ("tags", _) => (Role::Tag, name),
        _ => return None,
    };
    Some(Declared { role: Some(role), alias: Some(alias.into()), ..Declared::default() })
}

fn setting(evidence: &Evidence) -> Role {
    let is_size = evidence.sizes > 0 && evidence.numbers + evidence.sizes >= evidence.cells;
    if evidence.cells > 0 && (evidence.numbers == evidence.cells || is_size) { Role::Axis } else { Role::Tag }
}

fn infer(column: &str, evidence: &Evidence) -> (Role, &'static str) {
    let name = Name::new(column);
    let is_text = !evidence.is_numeric() && evidence.lists == 0;
    let is_measure = metric::is_measure(column);
    let exact = name.exact().map(|(role, _)| role);
    match exact {
        _ if evidence.cells == 0 => (Role::Ignored, "it holds no value"),
        Some(role @ (Role::Revision | Role::Branch | Role::Repository)) => (role, "by its name"),
        Some(Role::Order) if evidence.most(evidence.dates) || name.last != "sequence" => (Role::Order, "by its name"),
        _ if evidence.dates > 0 && evidence.most(evidence.dates + evidence.epochs) => (Role::Date, "it holds dates"),
        _ if name.suggests_date()
            && evidence.most(evidence.epochs)
            && (name.words.len() == 1 && name.last != "time" || !is_measure || is_epoch_seconds(evidence)) =>
        {
            (Role::Date, "it holds times since 1970")
        }
        _ if name.is_status() && is_status(&name, evidence) => (Role::Status, "it tells whether a run succeeded"),
        _ if is_text && evidence.most(evidence.processors) => (Role::Hardware, "it names processors"),
        Some(Role::Benchmark) if name.is_nested() && name.last == "name" && !column.starts_with("bench") => {
            (Role::Tag, "text")
        }
        Some(role) if is_text && evidence.booleans == 0 && role != Role::Order => (role, "by its name"),
        _ if name.counts_runs() && !is_text && evidence.is_whole() && evidence.lists == 0 => {
            (Role::Note, "it counts or numbers runs")
        }
        _ if name.is_label() && !is_short_list(&name, evidence) => (Role::Note, "a label of the run, not a setting"),
        _ if evidence.most(evidence.opaque) => (Role::Note, "it holds ids, addresses or log names"),
        _ if evidence.prose * 3 > evidence.cells => (Role::Note, "free text"),
        _ if evidence.most(evidence.lists) => list_role(&name, is_measure, evidence),
        _ if setting(evidence) == Role::Axis && evidence.sizes > 0 && name.suggests_input() => {
            (Role::Axis, "it holds sizes")
        }
        _ if is_text
            && is_measure
            && (evidence.failures == evidence.cells || evidence.most(evidence.worded_numbers)) =>
        {
            (Role::Metric, "named like a result")
        }
        _ if is_text => (Role::Tag, "text"),
        Some(Role::Host | Role::Hardware) if evidence.is_whole() && evidence.distinct_count() <= 16 => {
            (Role::Tag, "it numbers machines or devices")
        }
        _ if name.is_version()
            && evidence.distinct_count() <= 16
            && Meaning::of(column, None, false).unit.symbol.is_empty()
            && (!is_measure || evidence.distinct_count() == 1)
            && is_version_like(&name, evidence) =>
        {
            (Role::Tag, "a version stays text")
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

fn list_role(name: &Name, is_measure: bool, evidence: &Evidence) -> (Role, &'static str) {
    let is_shape = any_listed("shape shapes dims size sizes", &name.words);
    match () {
        () if is_measure || any_listed("samples times timings values runs data", &name.words) => {
            (Role::Metric, "lists of raw samples")
        }
        () if evidence.sample_lists > 0 && !is_shape => {
            (Role::Note, "lists that are neither a shape nor named like a result")
        }
        () if is_shape || evidence.distinct_count() > 1 => (Role::Axis, "shapes; each place becomes an axis"),
        () => (Role::Tag, "one list throughout"),
    }
}

fn number_role(column: &str, name: &Name, is_measure: bool, evidence: &Evidence) -> (Role, &'static str) {
    let distinct = evidence.distinct_count();
    let recurs = distinct <= evidence.cells / 2;
    let is_round = evidence.is_whole() && evidence.most(evidence.round_numbers + evidence.non_finite);
    let meaning = Meaning::of(column, None, false);
    let is_usage = any_listed("peak max used usage allocated reserved mem memory rss vram", &name.words);
    if meaning.unit.is_bytes() && any_listed("total capacity", &name.words) && distinct == 1 && evidence.cells > 1 {
        return (Role::Note, "a constant that describes the machine");
    }
    if meaning.unit.is_bytes()
        && !is_usage
        && evidence.is_whole()
        && (name.suggests_input() || is_round && name.words.len() == 1)
    {
        return (Role::Axis, "a size that was chosen");
    }
    match () {
        () if any_listed("timeout limit budget", &name.words) && recurs => (Role::Axis, "a limit that was set"),
        () if is_measure || evidence.unit.is_some() => (Role::Metric, "named like a result"),
        () if name.suggests_input() && (evidence.is_whole() || recurs || has_few_digits(evidence)) => {
            (Role::Axis, "named like an input")
        }
        () if evidence.is_whole() && (is_round || recurs) => (Role::Axis, "whole numbers that are round or recur"),
        () if evidence.is_whole() && is_progression(evidence) => (Role::Axis, "evenly spaced whole numbers"),
        () if distinct <= evidence.cells / 4 && distinct <= 16 && has_few_digits(evidence) => {
            (Role::Axis, "a few short numbers that recur")
        }
        () if distinct == 1 && evidence.cells > 4 && evidence.distinct.iter().flatten().all(|text| text.len() <= 6) => {
            (Role::Axis, "one short number throughout")
        }
        () => (Role::Metric, "numbers that vary freely"),
    }
}

fn values(evidence: &Evidence) -> Vec<f64> {
    crate::stats::distinct(evidence.distinct.iter().flatten().filter_map(|text| number::parse(text, evidence.assumed)))
}

pub(super) fn has_few_digits(evidence: &Evidence) -> bool {
    let is_short = |value: &f64| {
        !value.is_finite()
            || ((value * 100.0).round() - value * 100.0).abs() < 1e-9 && (value * 100.0).round() % 5.0 == 0.0
    };
    evidence.distinct.is_some() && values(evidence).iter().all(is_short)
}

fn is_progression(evidence: &Evidence) -> bool {
    let values = values(evidence);
    values.len() > 2 && values.windows(3).all(|three| three[1] - three[0] == three[2] - three[1])
}
