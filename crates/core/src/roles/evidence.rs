//! What all the values of a column show, summed over the files that share it.

use super::cells::{self, Notation};
use crate::{
    import::{Cell, Column, MOST_CODED},
    metric::Unit,
    roles::Doubt,
    sort::Sort,
    text::{
        date::{self, DayOrder},
        number::{self, DecimalMark, MarkEvidence},
        words,
    },
};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// Counts are of cells. Distinct values are known up to `MOST_CODED`, however the file was sliced.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// Cells that hold something other than a mark for no value.
    pub cells: usize,
    pub numbers: usize,
    pub whole_numbers: usize,
    /// Whole numbers that a person would choose: small, or a multiple of 8 or 10.
    pub round_numbers: usize,
    pub non_finite: usize,
    /// Written with a fraction, if only `.0`.
    pub with_fraction: usize,
    pub sizes: usize,
    pub lists: usize,
    pub sample_lists: usize,
    pub booleans: usize,
    pub failures: usize,
    /// Labels such as `average`, which a summing-up row has in place of its setting.
    pub aggregates: usize,
    pub dates: usize,
    pub epochs: usize,
    pub hex_ids: usize,
    /// Ids, addresses and the names of logs.
    pub opaque: usize,
    pub prose: usize,
    /// Numbers followed by a word that is no known unit.
    pub worded_numbers: usize,
    pub word: Option<Unit>,
    pub processors: usize,
    /// The decimal mark under which a cell such as `1.024` was counted.
    pub assumed: DecimalMark,
    pub point: usize,
    pub comma: usize,
    /// A number that reads as a thousand times more under the other decimal mark, and the mark that it holds.
    pub ambiguous_number: Option<(String, DecimalMark)>,
    pub ambiguous_date: Option<String>,
    pub days: Option<DayOrder>,
    pub unit: Option<Unit>,
    /// Every value has as many cells as every other, as the settings of a grid do.
    pub is_balanced: bool,
    /// `None` past `MOST_CODED`.
    pub distinct: Option<Vec<String>>,
}

impl Evidence {
    pub fn of(columns: &[&Column], assumed: DecimalMark) -> Self {
        let mut evidence = Self { assumed, ..Self::default() };
        let (mut counts, mut alike) =
            (FxHashMap::<Cow<str>, usize>::default(), FxHashMap::<u64, (&str, usize)>::default());
        for column in columns {
            column.tally(|cell, count| match cell {
                _ if counts.len() <= MOST_CODED => *counts.entry(cell.text()).or_default() += count,
                Cell::Number(_) if assumed == DecimalMark::Comma => evidence.add_text(&cell.text(), count),
                Cell::Number(value) => {
                    evidence.add_number(value, count);
                    evidence.point += usize::from(value.fract() != 0.0 && !(1.0..1000.0).contains(&value.abs()));
                }
                Cell::Text(text) => match pattern(text) {
                    Some(pattern) => alike.entry(pattern).or_insert((text, 0)).1 += count,
                    None => evidence.add_text(text, count),
                },
            });
        }
        let is_few = counts.len() <= MOST_CODED;
        let mut counts: Vec<(Cow<str>, usize)> =
            counts.into_iter().chain(alike.into_values().map(|(text, count)| (text.into(), count))).collect();
        if is_few {
            counts.order_by(|a, b| words::natural_order(&a.0, &b.0));
        }
        counts.iter().for_each(|(text, count)| evidence.add_text(text, *count));
        evidence.is_balanced = is_few && counts.iter().all(|(_, count)| *count == counts[0].1);
        evidence.distinct = is_few.then(|| {
            counts.into_iter().map(|(text, _)| text.into_owned()).filter(|text| !cells::is_blank(text)).collect()
        });
        evidence
    }

    #[inline]
    fn add_number(&mut self, value: f64, count: usize) {
        self.cells += count;
        self.numbers += count;
        if !value.is_finite() {
            self.non_finite += count;
        } else if value.trunc() == value {
            let size = value.abs() as u64;
            self.whole_numbers += count;
            self.round_numbers += count * usize::from(size <= 16 || size.is_multiple_of(8) || size.is_multiple_of(10));
        }
        self.epochs += count * usize::from(value > 3e4 && date::from_number(value).is_some());
    }

    fn add_text(&mut self, text: &str, count: usize) {
        if cells::is_blank(text) {
            return;
        }
        self.hex_ids += count * usize::from(words::is_hex_id(text));
        let (digits, suffix) = number::split_unit(text);
        let mark = number::mark_evidence(digits);
        let guess = if let MarkEvidence::Certain(mark) = mark { mark } else { self.assumed };
        let number = number::parse(digits, guess);
        let unit = number.filter(|_| !suffix.is_empty()).and_then(|_| Unit::known(suffix));
        if let Some(value) = number.filter(|_| suffix.is_empty() || unit.is_some()) {
            self.add_number(value, count);
            self.with_fraction += count * usize::from(digits.contains(guess.sign()));
            self.sizes += count * usize::from(number::size(text).is_some() && !suffix.is_empty());
            self.unit = self.unit.take().or(unit);
            match mark {
                MarkEvidence::Certain(DecimalMark::Point) => self.point += count,
                MarkEvidence::Certain(DecimalMark::Comma) => self.comma += count,
                MarkEvidence::Ambiguous(mark) if self.ambiguous_number.is_none() => {
                    self.ambiguous_number = Some((text.into(), mark))
                }
                _ => {}
            }
            return;
        }
        self.cells += count;
        if number.is_some()
            && !suffix.is_empty()
            && !suffix.contains(' ')
            && text.strip_prefix(digits).is_some_and(|rest| rest.starts_with(' '))
        {
            self.worded_numbers += count;
            self.word.get_or_insert_with(|| Unit::parse(suffix));
        }
        if let Some(list) = cells::list(text) {
            self.lists += count;
            self.sample_lists += count * usize::from(list.len() > 8 || list.iter().any(|item| item.fract() != 0.0));
        } else if number::size(text).is_some() {
            self.sizes += count;
        } else if is_opaque(text) {
            self.opaque += count;
        } else if !self.add_date(text, count) {
            let lower = text.to_lowercase();
            self.booleans += count * usize::from(words::listed("true false yes no", &lower));
            self.failures += count * usize::from(text.starts_with('#') || cells::says_failure(text));
            self.aggregates += count * usize::from(cells::is_aggregate(text));
            self.prose += count * usize::from(text.split(' ').count() > 6);
            self.processors += count * usize::from(super::names::names_processor(&lower));
        }
    }

    fn add_date(&mut self, text: &str, count: usize) -> bool {
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        if digits < 4
            || !text.contains(['-', '/', '.', ' '])
            || text.len() - digits > 20
            || text.contains('_') && digits < 12
        {
            return false;
        }
        let month_first = date::parse(text, DayOrder::MonthFirst);
        let has_order = text.find(['/', '-']).is_some_and(|at| at <= 2);
        let day_first = if has_order { date::parse(text, DayOrder::DayFirst) } else { month_first };
        match (month_first, day_first) {
            (None, None) => return false,
            (Some(_), None) => self.days = Some(DayOrder::MonthFirst),
            (None, Some(_)) => self.days = Some(DayOrder::DayFirst),
            (a, b) if a != b && self.ambiguous_date.is_none() => self.ambiguous_date = Some(text.into()),
            _ => {}
        }
        self.dates += count;
        true
    }

    /// Whether `count` is nearly all of the cells.
    pub fn most(&self, count: usize) -> bool {
        count > 0 && count * 10 >= (self.cells - self.aggregates) * 8
    }

    /// A column of numbers stays one despite a few cells of other text, and any number of error cells.
    pub fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.numbers * 10 >= (self.cells - self.failures) * 6
    }

    pub fn is_whole(&self) -> bool {
        self.whole_numbers + self.non_finite == self.numbers
    }

    pub fn distinct_count(&self) -> usize {
        self.distinct.as_ref().map_or(usize::MAX, Vec::len)
    }

    /// The decimal mark that the column's own cells prove.
    pub fn mark(&self) -> Option<DecimalMark> {
        (self.point + self.comma > 0).then_some(if self.comma > self.point {
            DecimalMark::Comma
        } else {
            DecimalMark::Point
        })
    }

    /// How to read the column, and the doubt where that is a choice. `file_mark` is what the other columns prove.
    pub fn notation(&self, file_mark: Option<DecimalMark>, has_semicolons: bool) -> (Notation, Option<Doubt>) {
        let proven = self.mark().or(file_mark);
        let holds_comma = matches!(self.ambiguous_number, Some((_, DecimalMark::Comma)));
        let mark =
            proven.unwrap_or(if holds_comma && has_semicolons { DecimalMark::Comma } else { DecimalMark::Point });
        let days = self.days.unwrap_or(DayOrder::MonthFirst);
        let doubt = match (&self.ambiguous_number, &self.ambiguous_date) {
            (Some((text, held)), _)
                if self.is_numeric() && self.mark().is_none() && (*held == DecimalMark::Comma || mark != *held) =>
            {
                let read_as = number::parse(number::split_unit(text).0, mark).unwrap_or(f64::NAN);
                Some(Doubt::DecimalMark { cell: text.clone(), read_as })
            }
            (_, Some(text)) if self.days.is_none() => {
                Some(Doubt::DayOrder { cell: text.clone(), read_as: date::parse(text, days).unwrap_or(f64::NAN) })
            }
            _ => None,
        };
        (
            Notation {
                mark,
                days,
                unit: self.unit.clone().or(self.word.clone().filter(|_| self.most(self.worded_numbers))),
            },
            doubt,
        )
    }
}

/// Stands for the texts that differ only in their digits, as ids and timestamps do, so that one can speak for all.
/// `None` where the digits matter: in a number, a list, or a date whose day may come first.
fn pattern(text: &str) -> Option<u64> {
    let digits_matter = text.len() < 12
        || text.starts_with(['[', '('])
        || text.as_bytes()[1..3].contains(&b'/')
        || text.as_bytes()[2] == b'-';
    let shape = text.bytes().map(|byte| if byte.is_ascii_hexdigit() { b'0' } else { byte });
    let is_number = || text.bytes().all(|byte| byte.is_ascii_digit() || b".,-+ ".contains(&byte));
    (!digits_matter && !is_number())
        .then(|| shape.fold(0, |hash: u64, byte| hash.wrapping_mul(1_000_003).wrapping_add(byte.into())))
}

/// A UUID, a hash, a memory address or the name of a log.
fn is_opaque(text: &str) -> bool {
    let is_id = text.len() >= 12
        && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && text.contains(|c: char| c.is_ascii_alphabetic());
    let has_address =
        text.split_once("0x").is_some_and(|(_, rest)| rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= 8);
    is_id || has_address || text.ends_with(".log")
}
