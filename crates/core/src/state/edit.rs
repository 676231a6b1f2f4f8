//! What a user can do to the state, and what else each change entails.

use super::{Param, Value, View, ViewState};
use crate::column::Field;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Anything that a link can set.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    Param(Param),
    Filter(Field),
    Combine,
    Role(String),
    Unit(String),
    Better(String),
    Merge(String),
    Formula(String),
    Limit(String),
    Reference(String),
}

type Named = (&'static str, fn(String) -> Key);

const NAMED: [Named; 7] = [
    ("role", Key::Role),
    ("unit", Key::Unit),
    ("better", Key::Better),
    ("merge", Key::Merge),
    ("formula", Key::Formula),
    ("limit", Key::Limit),
    ("reference", Key::Reference),
];

impl From<Param> for Key {
    fn from(param: Param) -> Self {
        Self::Param(param)
    }
}

impl Key {
    pub fn parse(text: &str) -> Option<Self> {
        let param = Param::ALL.iter().find(|param| param.key() == text).map(|&param| Self::Param(param));
        let named = text
            .split_once('.')
            .and_then(|(kind, name)| Some(NAMED.iter().find(|named| named.0 == kind)?.1(name.into())));
        param
            .or(named)
            .or_else(|| Field::from_key(text).map(Self::Filter))
            .or((text == "files").then_some(Self::Combine))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Param(param) => param.key().into(),
            Self::Filter(field) => field.key(),
            Self::Combine => "files".into(),
            Self::Role(name)
            | Self::Unit(name)
            | Self::Better(name)
            | Self::Merge(name)
            | Self::Formula(name)
            | Self::Limit(name)
            | Self::Reference(name) => {
                let kind = NAMED.iter().find(|named| named.1(name.clone()) == *self).map_or("", |named| named.0);
                format!("{kind}.{name}")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Set(Key, Vec<String>),
    /// Back to the default, or to what the data suggests.
    Clear(Key),
    /// Makes an axis x, and has every other axis fixed at the anchor.
    Inspect(String),
    /// Sets a filter that binds Explore alone.
    Pin(Field, Vec<String>),
    ResetFilters,
}

impl Edit {
    pub fn set(key: impl Into<Key>, value: &impl Value) -> Self {
        Self::Set(key.into(), value.write())
    }

    pub fn text(key: impl Into<Key>, text: &str) -> Self {
        Self::Set(key.into(), vec![text.into()])
    }

    pub fn clear(key: impl Into<Key>) -> Self {
        Self::Clear(key.into())
    }

    pub fn filter(field: &Field, values: Vec<String>) -> Self {
        Self::Set(Key::Filter(field.clone()), values)
    }

    /// What typing or choosing `text` in a control does. Empty text restores the default; for a filter it keeps all.
    pub fn from_control(key: Key, text: &str) -> Self {
        match key {
            Key::Filter(_) if text.is_empty() => Self::Set(key, Vec::new()),
            _ if text.is_empty() => Self::Clear(key),
            _ => Self::text(key, text),
        }
    }
}

fn set_entry<T: Value>(map: &mut BTreeMap<String, T>, name: &str, items: Option<&[String]>) -> Option<()> {
    match items {
        Some(items) => map.insert(name.into(), T::read(items)?),
        None => map.remove(name),
    };
    Some(())
}

impl ViewState {
    /// Sets one key and nothing else. Returns `None`, and changes nothing, if the value is not valid.
    pub(super) fn set(&mut self, key: &Key, items: Option<&[String]>) -> Option<()> {
        match (key, items) {
            (Key::Param(param), _) => return self.set_param(*param, items),
            (Key::Filter(field), Some(items)) => drop(self.filters.insert(field.clone(), items.to_vec())),
            (Key::Filter(field), None) => drop(self.filters.remove(field)),
            (Key::Combine, _) => self.reading.combine = items.map_or(Some(Default::default()), Value::read)?,
            (Key::Role(name), _) => set_entry(&mut self.reading.roles, name, items)?,
            (Key::Unit(name), _) => set_entry(&mut self.reading.units, name, items)?,
            (Key::Better(name), _) => set_entry(&mut self.reading.better, name, items)?,
            (Key::Merge(name), _) => set_entry(&mut self.reading.merges, name, items)?,
            (Key::Formula(name), _) => set_entry(&mut self.reading.formulas, name, items)?,
            (Key::Limit(name), _) => set_entry(&mut self.limits, name, items)?,
            (Key::Reference(name), _) => set_entry(&mut self.references, name, items)?,
        }
        Some(())
    }

    /// Returns the message for a value that is not valid.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), String> {
        let (key, items) = match edit {
            Edit::Set(key, items) => (key, Some(&items[..])),
            Edit::Clear(key) => (key, None),
            Edit::Inspect(axis) => {
                self.inspect(axis);
                return Ok(());
            }
            Edit::Pin(field, values) => {
                self.pin(field.clone(), values.clone());
                return Ok(());
            }
            Edit::ResetFilters => {
                self.filters.retain(|field, _| *field == Field::Benchmark);
                self.pinned.retain(|field| *field == Field::Benchmark);
                self.forget(&[Param::From, Param::To, Param::X, Param::Series, Param::Verdict, Param::Zoom]);
                return Ok(());
            }
        };
        self.set(key, items).ok_or_else(|| {
            format!("“{}” is not a valid value for {}.", items.unwrap_or_default().join(","), key.text())
        })?;
        match key {
            Key::Filter(Field::Benchmark) => {
                self.pinned.retain(|field| *field != Field::Benchmark);
                self.unpin(|_| true);
                self.filters.retain(|field, _| !matches!(field, Field::Axis(_) | Field::Tag(_)));
                self.forget_choices();
            }
            Key::Filter(field) => self.pinned.retain(|pinned| pinned != field),
            Key::Param(Param::X) if self.view == Some(View::Explore) => {
                self.unpin(Field::is_axis);
                self.filters.retain(|field, values| !field.is_axis() || !values.is_empty());
                self.x.clone().into_iter().for_each(|axis| drop(self.filters.remove(&Field::Axis(axis))));
                self.forget(&[Param::Series, Param::XScale]);
            }
            // Small charts need the values that the opening view had fixed.
            Key::Param(Param::Split) => {
                if let Some(field) = self.split.clone().filter(|field| self.pinned.contains(field)) {
                    self.pin(field, Vec::new());
                }
            }
            Key::Param(Param::View) => self.forget(&[Param::Point, Param::Sort]),
            Key::Param(Param::By) => self.forget(&[Param::Base, Param::New, Param::Ignore, Param::Point]),
            Key::Param(Param::Bucket) => self.forget(&[Param::Zoom]),
            Key::Combine | Key::Role(_) | Key::Merge(_) => self.reopen(),
            _ => {}
        }
        Ok(())
    }

    /// Lets the data choose again, as it should after files came or went. What the user chose stays.
    pub fn reopen(&mut self) {
        self.unpin(|_| true);
        self.forget_choices();
        self.forget(&[Param::Base, Param::New, Param::Zoom]);
    }

    fn inspect(&mut self, axis: &str) {
        self.unpin(Field::is_axis);
        self.filters.remove(&Field::Axis(axis.into()));
        // The anchor is sought among the values that the user's filters leave, and then takes their place.
        let open = self
            .filters
            .iter()
            .filter(|(field, values)| field.is_axis() && (values.len() != 1 || values[0].contains("..")));
        self.anchor_within = open.map(|(field, _)| field.clone()).collect();
        self.forget(&[Param::Series, Param::XScale, Param::Point]);
        (self.x, self.view) = (Some(axis.into()), Some(View::Explore));
    }

    fn unpin(&mut self, which: fn(&Field) -> bool) {
        self.filters.retain(|field, _| !(self.pinned.contains(field) && which(field)));
        self.pinned.retain(|field| !which(field));
    }

    fn forget_choices(&mut self) {
        use Param::*;
        self.forget(&[
            X, Y, Metric, Series, Colors, Group, CellAxis, CellMetric, Point, Split, Winner, Run, Latency, Throughput,
        ]);
    }

    fn forget(&mut self, params: &[Param]) {
        for &param in params {
            self.set_param(param, None);
        }
    }
}
