//! The role of each column of a set of like files.

use crate::{
    column::{Field, Role},
    import::{Cell, Column, Declared, Format, Lack, Refusal, Table, limits::Limits},
    roles::{Doubt, Notation, Profile, Reason, evidence::Evidence},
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
    pub reason: Reason,
    pub declared: Declared,
    pub notation: Notation,
    /// A choice made in reading it that the user should know of.
    pub doubt: Option<Doubt>,
    pub(super) evidence: Evidence,
}

/// The roles for a set of like files. They are judged together, so that a column means the same in each.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Positions in the list of tables.
    pub tables: Vec<usize>,
    pub format: Format,
    pub profile: &'static Profile,
    pub columns: Vec<Assignment>,
    pub(super) by_name: FxHashMap<String, usize>,
}

impl Plan {
    /// The plan with the roles that the user chose, by column name.
    pub fn corrected(&self, roles: &BTreeMap<String, Role>) -> Self {
        let mut plan = self.clone();
        for column in &mut plan.columns {
            if let Some(&role) = roles.get(&column.column) {
                column.set(role, Reason::Chosen);
            }
        }
        plan
    }

    /// Refuses a table that gives no measurement, or more dimensions than memory can hold.
    pub fn check(&self, table: &Table, limits: Limits) -> Result<(), Refusal> {
        let with =
            |wanted: fn(Role) -> bool| table.columns.iter().filter(move |column| wanted(self.assignment(column).role));
        limits.check_memory(4 * table.rows() as u64 * with(Role::is_key).count() as u64)?;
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
        if is_usable {
            return Ok(());
        }
        let lack = match table.problems.0.iter().max_by_key(|problem| problem.count) {
            Some(problem) if problem.count >= table.rows() => {
                Lack::RowsSkipped { first: table.place(problem.lines[0]), why: problem.cause.clone() }
            }
            _ if table.rows() == 0 => Lack::NoRows,
            _ => Lack::NoResult,
        };
        Err(Refusal::NoMeasurement(lack))
    }

    /// The harness whose profile fits the files, if one does.
    pub fn harness_name(&self) -> Option<&'static str> {
        Some(self.profile.name).filter(|name| !name.is_empty())
    }

    pub fn assignment(&self, column: &Column) -> &Assignment {
        &self.columns[self.by_name[&column.name]]
    }
}

impl Assignment {
    pub(super) fn set(&mut self, role: Role, reason: Reason) {
        self.role = role;
        self.reason = reason;
    }

    /// The field of a configuration that it fills, if it is a setting.
    pub fn field(&self) -> Option<Field> {
        match self.role {
            Role::Benchmark => Some(Field::Benchmark),
            Role::Host => Some(Field::Host),
            Role::Hardware => Some(Field::Hardware),
            Role::Tag => Some(Field::Tag(self.name.clone())),
            Role::Axis => Some(Field::Axis(self.name.clone())),
            _ => None,
        }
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
