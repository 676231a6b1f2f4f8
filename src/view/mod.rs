//! Turns a [`ViewState`] and the store into a [`Page`]. All wording and all choice of what to show is here.

mod axes;
mod context;
mod data;
mod describe;
mod explore;
mod frame;
pub mod model;
mod repeats;

use crate::state::View;
pub use context::{Context, Lookups, Memo};
use model::Page;

pub fn page(cx: &mut Context) -> Page {
    frame::drop_unknown_filters(cx);
    let view = *cx.state.view.get_or_insert(View::Explore);
    let mut page = Page::default();
    match view {
        View::Data => data::build(cx, &mut page),
        _ => explore::build(cx, &mut page),
    }
    if page.drawer.is_none() {
        page.drawer = repeats::drawer(cx);
    }
    frame::finish(cx, view, &mut page);
    page
}
