//! The harnesses whose files are plain tables, and so need only a set of roles: `profiles.json`.
//!
//! A pattern is a list of column names in which `*` stands for any text at either end. The first rule that fits wins.

use super::Role;
use crate::{import::Declared, text::words};
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    /// The columns by which the harness is known.
    needs: String,
    /// If set, a file with any other column is not of this harness.
    only: Option<String>,
    /// Takes all else from the profile of this name.
    like: Option<String>,
    pub pytorch: bool,
    /// Its files describe runs, and are of use without a measurement of their own.
    pub describes_runs: bool,
    /// The benchmark of rows that name none.
    pub benchmark: Option<String>,
    /// A zero in one of these columns selects the benchmark, and is no point on that axis.
    pub benchmark_where_zero: Vec<(String, String)>,
    roles: Vec<(String, Role)>,
    units: Vec<(String, String)>,
    aliases: Vec<(String, String)>,
    /// Prefixes that names go without.
    strip: String,
    /// The metrics and axes to list first.
    first: String,
    bookkeeping: String,
    /// A column that only sums up another is a note where the other is present.
    summaries: Vec<(String, String)>,
    /// What the harness's own names start with, where a script has wrapped its records.
    #[serde(skip)]
    prefix: String,
}

static PROFILES: LazyLock<Vec<Profile>> =
    LazyLock::new(|| serde_json::from_str(include_str!("profiles.json")).expect("valid profiles"));

fn fits(pattern: &str, name: &str) -> bool {
    let name = words::key(name);
    pattern.to_lowercase().split(' ').any(|entry| match (entry.strip_prefix('*'), entry.strip_suffix('*')) {
        (Some(_), Some(_)) => name.contains(entry.trim_matches('*')),
        (Some(end), None) => name.ends_with(end),
        (None, Some(start)) => name.starts_with(start),
        (None, None) => name == entry,
    })
}

fn first_fit<T: Clone>(rules: &[(String, T)], name: &str) -> Option<T> {
    rules.iter().find(|(pattern, _)| fits(pattern, name)).map(|(_, value)| value.clone())
}

impl Profile {
    pub fn recognise(columns: &[&str]) -> Option<Self> {
        PROFILES.iter().find_map(|profile| {
            let first = profile.needs.split(' ').next()?;
            let wrapped =
                columns.iter().filter_map(|name| name.strip_suffix(first).filter(|prefix| prefix.ends_with('.')));
            let prefix = [""].into_iter().chain(wrapped).find(|prefix| {
                profile.needs.split(' ').all(|needed| {
                    columns.iter().any(|name| name.strip_prefix(prefix).is_some_and(|name| fits(needed, name)))
                })
            })?;
            if profile.only.as_ref().is_some_and(|only| !columns.iter().all(|name| fits(only, name))) {
                return None;
            }
            let rules = PROFILES.iter().find(|other| profile.like.as_ref() == Some(&other.name)).unwrap_or(profile);
            Some(Self { name: profile.name.clone(), prefix: prefix.into(), ..rules.clone() })
        })
    }

    pub fn declare(&self, column: &str, columns: &[&str]) -> Declared {
        let Some(name) = column.strip_prefix(&self.prefix) else { return Declared::default() };
        let is_summary = first_fit(&self.summaries, name)
            .is_some_and(|raw| columns.contains(&format!("{}{raw}", self.prefix).as_str()));
        let stripped = self.strip.split(' ').find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        Declared {
            role: if is_summary { Some(Role::Note) } else { first_fit(&self.roles, name) },
            alias: Some(first_fit(&self.aliases, name).unwrap_or_else(|| stripped.into())),
            unit: first_fit(&self.units, name),
            better: None,
            bookkeeping: fits(&self.bookkeeping, name),
        }
    }

    /// Where a metric or axis stands in lists; lower is earlier.
    pub fn precedence(&self, name: &str) -> usize {
        self.first.split(' ').position(|pattern| fits(pattern, name)).unwrap_or(usize::MAX)
    }
}
