//! The Explore view: the scaling chart, the correlation heatmap and the scatter.

mod findings;
mod heatmap;
mod opening;
mod ranked;
mod scaling;
mod scatter;
mod winner;

use super::{
    Context,
    model::{Action, Page, Panel},
};
use benchscope_core::state::{Edit, Param, View};

pub fn build(cx: &mut Context, page: &mut Page) {
    let Some((metric, lines)) = opening::resolve(cx) else {
        let open_data = Action::new("Open the Data view", [Edit::set(Param::View, &View::Data)]);
        return page.panels.push(
            Panel::new("scaling", "No metric", 12)
                .empty("No column of this benchmark is a metric with a value.", vec![open_data]),
        );
    };
    match &lines {
        Some(lines) if lines.has_curves() => {
            let chart = scaling::Chart::new(cx, lines.clone(), metric);
            page.panels.push(chart.panel(cx));
            if !chart.curves.is_empty() {
                page.panels.push(findings::panel(cx, &chart));
                page.panels.extend(winner::panels(cx, &chart));
                page.panels.extend(cx.state.fits.then(|| findings::fit_table(cx, &chart)));
            }
        }
        _ => page.panels.push(ranked::panel(cx, metric)),
    }
    if let Some(lines) = lines {
        page.panels.extend(heatmap::panels(cx, lines.x, metric));
    }
}

pub fn reset_filters() -> Action {
    Action::new("Reset the filters", [Edit::ResetFilters])
}
