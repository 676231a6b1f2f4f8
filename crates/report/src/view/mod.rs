//! Turns a [`ViewState`] and the store into a [`Page`]. All wording and all choice of what to show is here.

mod axes;
mod compare;
mod context;
mod data;
mod describe;
mod explore;
mod frame;
mod history;
mod maps;
pub mod model;
mod repeats;
mod serving;

use benchscope_core::state::View;
pub use context::{Context, Lookups, Memo};
use model::Page;

/// Two runs open on their comparison, and a compiler suite on its summary.
fn first_view(cx: &Context) -> View {
    match () {
        () if cx.store.plans.iter().all(|plan| plan.is_pytorch()) && history::has_suite(cx) => View::History,
        () if compare::is_a_pair(cx.store) => View::Compare,
        () => View::Explore,
    }
}

pub fn page(cx: &mut Context) -> Page {
    frame::drop_unknown_filters(cx);
    let view = cx.state.view.unwrap_or_else(|| first_view(cx));
    cx.state.view = Some(view);
    let mut page = Page::default();
    match view {
        View::Compare => compare::build(cx, &mut page),
        View::Data => data::build(cx, &mut page),
        View::History => history::build(cx, &mut page),
        View::Serving => serving::build(cx, &mut page),
        View::Explore => explore::build(cx, &mut page),
    }
    if page.drawer.is_none() {
        page.drawer = repeats::drawer(cx);
    }
    frame::finish(cx, view, &mut page);
    page
}
