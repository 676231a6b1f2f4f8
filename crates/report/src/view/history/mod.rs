//! The History view: which commit did it?

mod chart;
mod events;

use super::{context::Context, controls};
use crate::{
    model::{Action, Page, Panel},
    present::event::{NEEDS_TIME, NO_TRACKS},
};

pub fn build(cx: &mut Context, page: &mut Page) {
    let Some(question) = cx.inquiry.history() else { return };
    let history = question.answer();
    let mut panel = Panel::new("history", "History", 12);
    panel.controls.push(controls::metric(cx, &question.selection, question.metric));
    panel.chips = controls::filter_chips(cx);
    if history.tracks.is_empty() {
        page.panels.push(panel.empty(NO_TRACKS, vec![Action::reset_filters()]));
    } else if !history.spans_time(cx.store) {
        page.panels.push(panel.empty(NEEDS_TIME, Vec::new()));
    } else {
        chart::fill(cx, &question, &history, &mut panel);
        page.panels.extend([panel, events::panel(cx, &question, &history)]);
    }
}
