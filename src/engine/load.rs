//! Adds files. One that is refused changes nothing.

use super::Engine;
use benchscope_core::{
    import::{
        Assembly, Part, Refusal, Table,
        limits::{
            Limits, {self},
        },
        {self},
    },
    roles::{
        Plan, {self},
    },
    store,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, rc::Rc};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arrival {
    /// The number under which its parts came.
    pub file: u32,
    pub name: String,
    pub size: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// With the name that it goes by, which differs from its own if that was taken.
    Added {
        name: String,
        hash: u64,
    },
    /// The same bytes are loaded already, under this name.
    Duplicate(String),
    Refused(Refusal),
    /// Its slices could not be read apart. Send it again, read in order.
    Entangled,
}

#[derive(Default)]
pub struct Incoming {
    parts: BTreeMap<(u32, u32), Part>,
    bytes: u64,
}

impl Engine {
    pub(super) fn add_part(&mut self, file: u32, index: u32, bytes: &[u8]) -> Result<(), Refusal> {
        let held: u64 = self.incoming.bytes + self.held_bytes;
        // The index and the values take about as much again as the raw columns.
        Limits::default().check_memory(2 * (held + bytes.len() as u64))?;
        limits::expect_to_need(self.incoming.bytes.min(16 << 20));
        let part: Part = postcard::from_bytes(bytes).map_err(|error| Refusal::Unreadable(error.to_string()))?;
        self.incoming.bytes += part.bytes();
        self.incoming.parts.insert((file, index), part);
        Ok(())
    }

    pub(super) fn commit(&mut self, arrivals: Vec<Arrival>) -> Vec<Outcome> {
        limits::expect_to_need(self.incoming.bytes);
        let mut parts = BTreeMap::<u32, Vec<Part>>::new();
        std::mem::take(&mut self.incoming)
            .parts
            .into_iter()
            .for_each(|((file, _), part)| parts.entry(file).or_default().push(part));
        let assemblies = arrivals.iter().map(|arrival| {
            import::assemble(&arrival.name, arrival.size, parts.remove(&arrival.file).unwrap_or_default())
        });
        self.add(assemblies.collect())
    }

    /// Adds the tables that are new and hold a measurement.
    pub fn add(&mut self, assemblies: Vec<Result<Assembly, Refusal>>) -> Vec<Outcome> {
        let mut tables = self.tables.clone();
        let outcomes = assemblies.into_iter().map(|assembly| match assembly {
            Err(refusal) => Outcome::Refused(refusal),
            Ok(Assembly::Entangled) => Outcome::Entangled,
            Ok(Assembly::Table(table)) => admit(&mut tables, table),
        });
        let mut outcomes: Vec<Outcome> = outcomes.collect();
        if tables.len() == self.tables.len() {
            return outcomes;
        }
        let mut plans = plan(&mut tables);
        let refusals: Vec<(u64, Refusal)> = plans
            .iter()
            .flat_map(|plan| {
                plan.tables.iter().filter_map(|&at| Some((tables[at].hash, plan.check(&tables[at]).err()?)))
            })
            .collect();
        for outcome in &mut outcomes {
            if let Outcome::Added { hash, .. } = *outcome {
                match refusals.iter().find(|refusal| refusal.0 == hash) {
                    Some((_, refusal)) => {
                        tables.retain(|table| table.hash != hash);
                        *outcome = Outcome::Refused(refusal.clone());
                    }
                    None => self.newest_file = Some(hash),
                }
            }
        }
        if tables.len() > self.tables.len() {
            if !refusals.is_empty() {
                plans = plan(&mut tables);
            }
            self.install(tables, plans);
        }
        outcomes
    }

    pub(super) fn set_tables(&mut self, mut tables: Vec<Rc<Table>>) {
        let plans = plan(&mut tables);
        self.install(tables, plans);
    }

    fn install(&mut self, tables: Vec<Rc<Table>>, plans: Vec<Plan>) {
        self.held_bytes = tables.iter().map(|table| table.bytes()).sum();
        (self.tables, self.plans, self.built, self.shown) = (tables, plans, None, Default::default());
    }
}

fn admit(tables: &mut Vec<Rc<Table>>, mut table: Table) -> Outcome {
    if let Some(same) = tables.iter().find(|other| other.hash == table.hash) {
        return Outcome::Duplicate(same.name.clone());
    }
    let (own, stem) = (table.name.clone(), store::stem(&table.name).len());
    for copy in 2.. {
        if tables.iter().all(|other| other.name != table.name) {
            break;
        }
        table.name = format!("{} ({copy}){}", &own[..stem], &own[stem..]);
    }
    let outcome = Outcome::Added { name: table.name.clone(), hash: table.hash };
    tables.push(Rc::new(table));
    outcome
}

fn plan(tables: &mut [Rc<Table>]) -> Vec<Plan> {
    store::in_order(tables);
    roles::plan(&tables.iter().map(Rc::as_ref).collect::<Vec<_>>())
}
