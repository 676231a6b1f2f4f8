//! The panels of a compiler suite: the compiler × suite table, the models behind a cell, and the figures over time.

mod models;
mod series;
mod table;
mod words;

use super::context::Context;
use crate::model::{Export, Page, Panel};
use benchscope_core::{analysis::suite::SuiteQuestion, harness::pytorch::suite::Suites};

pub fn build(cx: &mut Context, page: &mut Page) {
    let Some(question) = SuiteQuestion::settle(cx.store, &cx.inquiry.state, &mut cx.inquiry.absences) else {
        if Suites::of(cx.store).is_all_blocked() {
            let why = "Every row is of aot_eager, which suite summaries leave out.";
            page.panels.push(Panel::new("suite", "Compiler suite", 12).empty(why, Vec::new()));
        }
        return;
    };
    page.panels.push(table::panel(cx, &question));
    if let Some(group) = &question.open_group {
        page.panels.push(models::panel(cx, &question, group));
    }
    if question.workflows.len() > 1 {
        page.panels.push(series::panel(cx, &question));
    }
    page.exports.extend([
        Export::SuiteSeriesCsv,
        Export::SuiteSeriesJson,
        Export::SuiteTableCsv,
        Export::SuiteTableJson,
    ]);
}
