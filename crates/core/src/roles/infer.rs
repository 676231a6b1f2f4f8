//! Gives each column a role: the user's, else its format's, else the one that its name and values point to.

use super::{evidence::Evidence, profile::Profile, structure};
use crate::{
    column::Role,
    import::{Column, Declared, Format, Table},
    roles::{Assignment, Plan, Reason},
    text::{number::DecimalMark, words},
};
use rustc_hash::FxHashMap;

pub fn plan(tables: &[&Table], profiles: &[&'static Profile]) -> Vec<Plan> {
    let mut sets: Vec<Vec<usize>> = Vec::new();
    for (at, table) in tables.iter().enumerate() {
        match sets.iter_mut().find(|set| are_alike(tables[set[0]], table)) {
            Some(set) => set.push(at),
            None => sets.push(vec![at]),
        }
    }
    sets.into_iter().map(|set| plan_set(tables, set, profiles)).collect()
}

/// Two thirds of the columns in common leave room for a harness that has gained a few since the older file.
fn are_alike(a: &Table, b: &Table) -> bool {
    let keys: rustc_hash::FxHashSet<String> = a.columns.iter().map(|column| words::key(&column.name)).collect();
    let shared = b.columns.iter().filter(|column| keys.contains(&words::key(&column.name))).count();
    a.format == b.format && shared * 3 >= a.columns.len().max(b.columns.len()) * 2
}

fn plan_set(all: &[&Table], set: Vec<usize>, profiles: &[&'static Profile]) -> Plan {
    let tables: Vec<&Table> = set.iter().map(|&at| all[at]).collect();
    let (mut by_name, mut pooled) = (FxHashMap::default(), Vec::<Vec<&Column>>::new());
    for column in tables.iter().flat_map(|table| &table.columns) {
        match *by_name.entry(column.name.clone()).or_insert(pooled.len()) {
            at if at < pooled.len() => pooled[at].push(column),
            _ => pooled.push(vec![column]),
        }
    }
    let names: Vec<&str> = pooled.iter().map(|columns| columns[0].name.as_str()).collect();
    let is_declared_by_reader = pooled.iter().any(|columns| columns[0].declared.role.is_some());
    let recognised = profiles.iter().find_map(|profile| profile.recognise(&names)).filter(|_| !is_declared_by_reader);
    let format = tables[0].format;

    let evidence: Vec<Evidence> = pooled.iter().map(|columns| Evidence::of(columns, DecimalMark::Point)).collect();
    let mut marks = evidence.iter().filter(|evidence| evidence.most(evidence.numbers)).filter_map(Evidence::mark);
    let file_mark = marks.next().filter(|&first| marks.all(|mark| mark == first));
    let columns = pooled.iter().zip(evidence).map(|(columns, evidence)| {
        let (notation, doubt) = evidence.notation(file_mark, format == Format::Semicolons);
        // The role must follow from the numbers as they will be read: `2.048` may be whole.
        let evidence = if notation.mark == evidence.assumed { evidence } else { Evidence::of(columns, notation.mark) };
        let column = columns[0];
        let (declared, source) = match &recognised {
            _ if is_declared_by_reader => (column.declared.clone(), Reason::Harness),
            Some(recognised) => (recognised.declare(&column.name, &names), Reason::Harness),
            None => (declaration(&column.name).unwrap_or_default(), Reason::Declared),
        };
        let name = declared.alias.clone().unwrap_or_else(|| column.name.clone());
        let (role, reason) = match declared.role {
            Some(Role::Setting) => (super::guess::setting(&evidence), source),
            Some(role) => (role, source),
            None => super::guess::role(&name, &evidence),
        };
        Assignment { column: column.name.clone(), name, role, reason, declared, notation, doubt, evidence }
    });
    let columns = columns.collect();
    let profile = recognised.map_or(&Profile::NONE, |recognised| recognised.profile);
    let mut plan = Plan { tables: set, format, profile, columns, by_name };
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
