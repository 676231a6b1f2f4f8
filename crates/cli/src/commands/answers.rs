//! Each command's answer, in the format that was asked for.

use crate::{
    arguments::{Format, SideChoice},
    failure::Failure,
    messages, output, sides, terminal,
};
use benchscope_core::{
    analysis::{
        explore,
        history::{History, HistoryQuestion},
    },
    store::Store,
};
use benchscope_report::{
    export::{
        Document, Syntax,
        comparison::{
            Listed, {self},
        },
        events,
        findings::{
            Found, {self},
        },
        inspection, markdown, summary, {self},
    },
    inquiry::Inquiry,
    present::{
        finding::NO_METRIC,
        {self},
    },
};
use rayon::prelude::*;

/// Documents are for people, and records for programs.
fn print(
    format: Format,
    document: impl FnOnce() -> Document,
    records: impl FnOnce(Syntax) -> String,
) -> Result<(), Failure> {
    output::print(&match format {
        Format::Text => terminal::write(&document()),
        Format::Markdown => markdown::write(&document()),
        Format::Csv => records(Syntax::Csv),
        Format::Json => records(Syntax::Json),
    })
}

/// Records have no place for notes, so the filters that narrow them are stated on standard error.
fn note_filters(inquiry: &Inquiry) {
    export::filter_note(&inquiry.state.filters, inquiry.view(), &[]).iter().for_each(|note| messages::note(note));
}

pub fn summary(inquiry: &Inquiry, format: Format) -> Result<(), Failure> {
    let selection = inquiry.selection();
    note_filters(inquiry);
    if format == Format::Csv {
        output::print(&summary::csv_header(&selection))?;
        return output::print_each(&selection.points().collect::<Vec<_>>(), |points| {
            summary::csv_rows(&selection, points)
        });
    }
    print(format, || summary::document(&selection), |syntax| summary::records(&selection, syntax))
}

pub fn inspect(store: &Store, format: Format) -> Result<(), Failure> {
    let records = |syntax| match syntax {
        Syntax::Csv => inspection::csv(store),
        Syntax::Json => inspection::json(store),
    };
    print(format, || inspection::document(store), records)
}

pub fn compare(inquiry: &mut Inquiry, choice: &SideChoice, format: Format) -> Result<(), Failure> {
    let question = sides::settle(inquiry, choice)?;
    let (store, state) = (inquiry.store, &inquiry.state);
    // Markdown is the page's export, which is short enough for a pull request.
    let listed = if format == Format::Markdown { Listed::Differences } else { Listed::AllThatFit };
    let records = |syntax| {
        let comparison = question.answer();
        messages::note(&format!("Comparing {}.", present::comparison::title(store, question.sides)));
        note_filters(inquiry);
        present::comparison::blocker(store, &comparison, &state.compare.ignore).iter().for_each(messages::item);
        comparison::records(store, &comparison, syntax)
    };
    print(format, || comparison::document(&question, state, listed), records)
}

/// Of every metric that has verdicts, unless the view names one.
pub fn history(inquiry: &mut Inquiry, format: Format) -> Result<(), Failure> {
    let names_metric = inquiry.state.chart.metric.is_some();
    let question = inquiry.history().ok_or(Failure::NoAnswer(NO_METRIC))?;
    let (store, state) = (inquiry.store, &inquiry.state);
    let questions = if names_metric { vec![question] } else { question.for_each_metric(state.chart.with_hidden) };
    let histories: Vec<History> = questions.par_iter().map(HistoryQuestion::answer).collect();
    let records = |syntax| {
        note_filters(inquiry);
        events::why_none(store, &histories).into_iter().for_each(messages::note);
        events::records(store, &histories, syntax)
    };
    print(format, || events::document(store, &histories, &state.filters), records)
}

pub fn findings(inquiry: &mut Inquiry, format: Format) -> Result<(), Failure> {
    let explore = inquiry.explore().ok_or(Failure::NoAnswer(NO_METRIC))?;
    let answer = inquiry.scaling(&explore).map(|question| {
        let scaling = question.answer();
        (explore::findings(&question, &scaling), scaling)
    });
    let found = answer.as_ref().map(|(findings, scaling)| Found { scaling, findings });
    let (store, filters) = (inquiry.store, &inquiry.state.filters);
    let records = |syntax| {
        match found {
            Some(found) => findings::scope(found.scaling, filters).iter().for_each(|note| messages::note(note)),
            None => messages::note(findings::NO_CURVES),
        }
        findings::records(store, found, syntax)
    };
    print(format, || findings::document(store, found, filters), records)
}
