//! The words for a verdict and for the change behind it.

use super::number::{self, Show};
use benchscope_core::{
    analysis::compare::Change,
    metric::{Better, Meaning},
    verdict::Verdict,
};

/// On screen, in links and in exports.
pub fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Worse => "worse",
        Verdict::Failed => "failed",
        Verdict::Changed => "changed",
        Verdict::SlightlyWorse => "slightly worse",
        Verdict::Unsure => "unsure",
        Verdict::SlightlyChanged => "slightly changed",
        Verdict::Missing => "missing",
        Verdict::Added => "added",
        Verdict::Same => "same",
        Verdict::SlightlyBetter => "slightly better",
        Verdict::Better => "better",
        Verdict::Unjudged => "",
    }
}

/// The verdict, with what calls for care in reading it.
pub fn qualified(change: &Change, meaning: &Meaning) -> String {
    let remark = if change.new.median == 0.0 && change.base.median > 0.0 && meaning.cannot_be_zero() {
        " (zero: a failed run?)"
    } else if change.is_single_run() && change.verdict != Verdict::Unjudged {
        " (single run)"
    } else {
        ""
    };
    format!("{}{remark}", name(change.verdict))
}

/// The change in percent; the difference where there is no ratio; or why there is neither.
pub fn size(change: &Change, meaning: &Meaning) -> String {
    if change.log_ratio().is_some() {
        number::change(change.ratio())
    } else if change.is_matched() {
        let sign = if change.difference() < 0.0 { "−" } else { "+" };
        format!("{sign}{}", meaning.unit.show(change.difference().abs()))
    } else {
        name(change.verdict).into()
    }
}

/// A sentence, or nothing where the direction is unknown.
pub fn direction(meaning: &Meaning) -> String {
    match meaning.better {
        Better::Lower => format!("Lower {} is better.", meaning.title),
        Better::Higher => format!("Higher {} is better.", meaning.title),
        Better::Unknown => String::new(),
    }
}
