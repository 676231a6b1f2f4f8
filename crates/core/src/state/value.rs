//! The values of parameters, to and from the items of a link.

use crate::{
    column::{Field, Role},
    metric::Better,
    store::Combine,
    text::{date, number},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A link gives each parameter a list of items, separated by commas.
pub trait Value: Sized {
    fn read(items: &[String]) -> Option<Self>;
    fn write(&self) -> Vec<String>;

    /// The value as one piece of text.
    fn text(&self) -> String {
        self.write().join(",")
    }
}

/// An enum that is written as the name of its variant.
pub trait Word: Serialize + DeserializeOwned {}

impl Word for Role {}
impl Word for Better {}
impl Word for Combine {}

impl<T: Word> Value for T {
    fn read(items: &[String]) -> Option<Self> {
        serde_json::from_value(items.concat().into()).ok()
    }

    fn write(&self) -> Vec<String> {
        serde_json::to_value(self).ok().and_then(|word| Some(word.as_str()?.to_owned())).into_iter().collect()
    }
}

impl<T: Value> Value for Option<T> {
    fn read(items: &[String]) -> Option<Self> {
        if items.is_empty() { Some(None) } else { T::read(items).map(Some) }
    }

    fn write(&self) -> Vec<String> {
        self.iter().flat_map(T::write).collect()
    }
}

impl<T: Value> Value for Vec<T> {
    fn read(items: &[String]) -> Option<Self> {
        items.chunks(1).map(T::read).collect()
    }

    fn write(&self) -> Vec<String> {
        self.iter().flat_map(T::write).collect()
    }
}

macro_rules! single {
    ($($kind:ty, $read:expr, $write:expr;)*) => {$(
        impl Value for $kind {
            fn read(items: &[String]) -> Option<Self> {
                let read: fn(&str) -> Option<Self> = $read;
                read(&items.join(","))
            }

            fn write(&self) -> Vec<String> {
                let write: fn(&Self) -> String = $write;
                vec![write(self)]
            }
        }
    )*};
}

single! {
    String, |text| Some(text.into()), Clone::clone;
    usize, |text| text.parse().ok(), ToString::to_string;
    f64, |text| text.trim().parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0), |value| number::exact(*value);
    bool, |text| ["0", "1"].iter().position(|digit| *digit == text).map(|at| at == 1), |value| u8::from(*value).to_string();
    Field, Field::from_key, Field::key;
    Day, |text| date::parse(text, date::DayOrder::MonthFirst).filter(|ms| ms % date::DAY_MS == 0.0).map(Day), |day| date::day(day.0);
    Span, Span::parse, |span| [span.0, span.1].map(|end| if end.is_finite() { number::exact(end) } else { String::new() }).join("..");
}

/// Midnight at the start of a day, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Day(pub f64);

/// `256..4096`, both ends included. Either may be left open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span(pub f64, pub f64);

impl Span {
    pub fn parse(text: &str) -> Option<Self> {
        let (low, high) = text.split_once("..")?;
        let end = |text: &str, open: f64| if text.is_empty() { Some(open) } else { text.parse().ok() };
        Some(Self(end(low, f64::NEG_INFINITY)?, end(high, f64::INFINITY)?)).filter(|span| span.0 <= span.1)
    }

    pub fn contains(self, value: f64) -> bool {
        (self.0..=self.1).contains(&value)
    }
}
