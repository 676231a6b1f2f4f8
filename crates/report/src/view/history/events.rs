//! The list of change points.

use crate::{
    link::{Edit, Param},
    model::{Action, Block, Panel},
    present::event::{self, EventPresenter},
    view::{context::Context, controls},
    wording::number::grouped,
};
use benchscope_core::{
    analysis::history::{History, HistoryQuestion},
    state::View,
};

/// Each line takes a search for its region, and a longer list would not be read.
const MOST_EVENTS: usize = 30;

pub fn panel(cx: &Context, question: &HistoryQuestion, history: &History) -> Panel {
    let mut panel = Panel::new("change-points", format!("Change points ({})", grouped(history.events.len())), 12);
    if history.events.len() > MOST_EVENTS {
        panel.notes.push(format!("The {MOST_EVENTS} weightiest are listed."));
    }
    panel.notes.push(event::method(cx.store, history.tracks.len()));
    controls::note_left_out(cx, &question.selection, question.metric, &mut panel);
    if history.events.is_empty() {
        let compare = Action::new("Compare the newest two", [Edit::set(Param::View, &View::Compare)]);
        return panel.empty(event::why_none(history), vec![compare]);
    }
    let presenter = EventPresenter::new(cx.store, history);
    panel.with(Block::List(history.events.iter().take(MOST_EVENTS).map(|event| presenter.item(event)).collect()))
}
