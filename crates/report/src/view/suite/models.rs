//! The models behind one cell of a suite's table.

use super::words::show;
use crate::{
    link::{Edit, Param, Value},
    model::{Action, Cell, Heading, Panel, Row, Tone},
    view::context::Context,
    wording::number,
};
use benchscope_core::{
    analysis::suite::{ModelChange, SuiteQuestion},
    harness::pytorch::suite::{Group, Measure, ModelStatus},
};

pub fn panel(cx: &mut Context, question: &SuiteQuestion, group: &Group) -> Panel {
    // One model has no pass rate.
    let measure = if question.measure == Measure::PassRate { Measure::Speedup } else { question.measure };
    let rows = question.models(group).iter().map(|change| row(change, measure)).collect();
    let mut headings = Vec::from(["model", "status", "base accuracy", "new accuracy"].map(Heading::text));
    headings.extend(["base", "new", "change"].map(Heading::number));
    let title = format!(
        "{} on {}: {} of each model",
        group.compiler,
        group.suite,
        measure.text().trim_start_matches("geomean_")
    );
    let mut panel =
        Panel::new("suite-models", title, 12).with(cx.fixed_table("suite-models", "Models", headings, rows));
    panel.buttons.push(Action::new("Close", [Edit::clear(Param::SuiteCell)]));
    panel
}

fn row(ModelChange { name, status, results }: &ModelChange, measure: Measure) -> Row {
    let results = results.as_ref().map(Option::as_ref);
    let values = results.map(|model| model.map_or(f64::NAN, |model| model.value(measure)));
    let ratio = values.new / values.base;
    let mut row = Row::from_iter([name.into(), status_cell(*status)]);
    row.cells.extend(results.map(|model| model.map_or("–", |model| &model.accuracy).into()));
    row.cells.extend(values.map(|value| show(measure, value).into()));
    row.cells.push(if ratio.is_finite() { number::change(ratio).into() } else { Cell::default() });
    row
}

fn status_cell(status: ModelStatus) -> Cell {
    match status {
        ModelStatus::NewlyFailed => Cell::toned("newly failed", Tone::Bad),
        ModelStatus::Missing => Cell::toned("missing since base", Tone::Warning),
        ModelStatus::Failed => Cell::toned("failed", Tone::Bad),
        ModelStatus::Skipped => Cell::toned("skipped", Tone::Muted),
        ModelStatus::NoAccuracy => Cell::toned("no accuracy result", Tone::Muted),
        ModelStatus::NewlyPassing => Cell::toned("newly passing", Tone::Good),
        ModelStatus::Added => Cell::toned("added", Tone::Plain),
        ModelStatus::Passing => Cell::toned("passing", Tone::Plain),
    }
}
