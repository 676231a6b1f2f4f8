//! Reading one cell: as a number, a size, a list, a date or a status.

use crate::{
    import::Cell,
    metric::Unit,
    text::{
        date::{self, DayOrder},
        number::{self, DecimalMark},
        words::{any_listed, listed, words},
    },
};

/// How a column writes its values.
#[derive(Clone, Debug, PartialEq)]
pub struct Notation {
    pub mark: DecimalMark,
    pub days: DayOrder,
    /// The unit to which cells such as `12.5 ms` are converted.
    pub unit: Option<Unit>,
}

impl Default for Notation {
    fn default() -> Self {
        Self { mark: DecimalMark::Point, days: DayOrder::MonthFirst, unit: None }
    }
}

impl Notation {
    #[inline]
    pub fn number(&self, cell: Cell) -> Option<f64> {
        match cell {
            Cell::Number(value) if self.mark == DecimalMark::Point => Some(value),
            _ => self.number_in(&cell.text()),
        }
    }

    pub fn number_in(&self, text: &str) -> Option<f64> {
        number::parse(text, self.mark).or_else(|| {
            let (digits, unit) = number::split_unit(text);
            let value = number::parse(digits, self.mark)?;
            match &self.unit {
                _ if unit.is_empty() => Some(value),
                wanted => Some(Unit::parse(unit))
                    .zip(wanted.as_ref())
                    .filter(|(from, to)| from.converts_to(to))
                    .map(|(from, to)| from.convert(value, to)),
            }
        })
    }

    /// A place on an axis: a number, or a size such as `4k` or `1kB`.
    pub fn position(&self, text: &str) -> Option<f64> {
        number::parse(text, self.mark)
            .or_else(|| number::size(text))
            .or_else(|| self.number_in(text))
            .filter(|value| !value.is_nan())
    }

    pub fn date(&self, cell: Cell) -> Option<f64> {
        match cell {
            Cell::Number(value) => date::from_number(value),
            Cell::Text(text) => {
                date::parse(text, self.days).or_else(|| date::from_number(number::parse(text, self.mark)?))
            }
        }
    }
}

/// The items of `[1, 2]`, `(1, 2)` or `128x256`. An item that is no number is NaN, but most must be numbers.
pub fn list(text: &str) -> Option<Vec<f64>> {
    match text.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')'])) {
        Some(inner) => inner
            .split(',')
            .map(|item| item.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '[' | ']')))
            .filter(|item| !item.is_empty())
            .map(|item| item.parse().ok().or_else(|| is_blank(item).then_some(f64::NAN)))
            .collect(),
        None if text.contains(['x', '×']) && !text.starts_with('0') => {
            text.split(['x', '×']).map(|item| item.trim().parse::<u32>().ok().map(f64::from)).collect()
        }
        None => None,
    }
}

/// The ways to write that there is no value.
pub fn is_blank(text: &str) -> bool {
    text.len() <= 6 && listed("- -- – — ? n/a na null none nil #n/a", &text.to_lowercase())
}

/// Whether a cell says that its run failed or did not take place.
pub fn says_failure(text: &str) -> bool {
    const STARTS: [&str; 9] =
        ["fail", "skip", "crash", "abort", "timeout", "incorrect", "invalid", "unsupported", "outofmem"];
    let words = words(text);
    any_listed("oom error err errata retracted killed exception", &words)
        || words.iter().any(|word| word.ends_with("error") || STARTS.iter().any(|start| word.starts_with(start)))
        || ["out of memory", "timed out"].iter().any(|phrase| words.join(" ").contains(phrase))
}

/// Whether the cell of a status column with this name marks a failure.
pub fn is_failure(column: &str, text: &str) -> bool {
    let lower = text.to_lowercase();
    let is_no = is_blank(text) || listed("false no 0 0.0 []", &lower);
    let column = words(column);
    match () {
        () if any_listed("error failure failed skipped oom exit returncode", &column) => !is_no,
        () if any_listed("ok success passed correct valid", &column) && is_no => !is_blank(text),
        () => says_failure(text),
    }
}

/// A label without what a terminal or a spreadsheet left in it, and in one spelling of booleans and lists.
pub fn label(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let uncoloured =
        pieces.next().into_iter().chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |split| split.1)));
    match uncoloured.collect::<String>().replace('\u{a0}', " ").trim_matches([' ', '\0']) {
        text @ ("True" | "TRUE" | "False" | "FALSE") => text.to_lowercase(),
        text if text.starts_with('[') && text.ends_with(']') => text.replace(", ", ","),
        text => text.into(),
    }
}

/// Whether a cell labels a row that sums up the others.
pub fn is_aggregate(text: &str) -> bool {
    listed("average mean geomean median total sum", &text.to_lowercase())
}
