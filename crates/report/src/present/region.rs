//! A region as a rule to read, and as filters.

use crate::{
    link::{Edit, Value},
    wording::label,
};
use benchscope_core::{
    analysis::regions::{Condition, Region, Test},
    state::Span,
    store::{Code, Store},
};

/// `impl=tiled, dtype=fp16, m ≥ 4096`.
pub fn text(store: &Store, region: &Region) -> String {
    let parts: Vec<String> = region.conditions.iter().map(|&condition| condition_text(store, condition)).collect();
    if parts.is_empty() { "every configuration".into() } else { parts.join(", ") }
}

fn condition_text(store: &Store, condition: Condition) -> String {
    let dim = store.dim(condition.dim);
    match condition.test {
        Test::Is(code) => label::setting(store, condition.dim, code),
        Test::AtLeast(code) => format!("{} ≥ {}", dim.name(), dim.text(code)),
        Test::AtMost(code) => format!("{} ≤ {}", dim.name(), dim.text(code)),
        Test::MultipleOf(divisor) => format!("{} a multiple of {divisor}", dim.name()),
        Test::NoMultipleOf(divisor) => format!("{} not a multiple of {divisor}", dim.name()),
    }
}

/// The filters that keep just this region.
pub fn filters(store: &Store, region: &Region) -> Vec<Edit> {
    region.conditions.chunk_by(|a, b| a.dim == b.dim).map(|conditions| filter(store, conditions)).collect()
}

/// For conditions on one dimension.
fn filter(store: &Store, conditions: &[Condition]) -> Edit {
    let dim = store.dim(conditions[0].dim);
    let codes: Vec<Code> =
        dim.choices().filter(|&code| conditions.iter().all(|condition| condition.admits(store, code))).collect();
    let is_range = conditions.iter().all(|condition| matches!(condition.test, Test::AtLeast(_) | Test::AtMost(_)));
    let values = match codes[..] {
        [first, .., last] if is_range => Span(dim.number_of(first), dim.number_of(last)).write(),
        _ => codes.iter().map(|&code| dim.text(code).into()).collect(),
    };
    Edit::filter(&dim.field, values)
}
