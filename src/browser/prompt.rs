//! Takes up what a prompt offers.

use super::{
    fetching, files,
    screen::{Offer, screen},
    sharing,
    tab::session,
};
use leptos::prelude::*;

pub fn accept() {
    let Some(prompt) = screen().prompt.try_update(Option::take).flatten() else { return };
    match prompt.offer {
        Offer::Fetch(addresses) => fetching::fetch(session(), &session().host.downloads, addresses),
        Offer::CopySelection { link, remark } => screen().spawn(sharing::copy_text(link, remark)),
        Offer::Copy(link) => screen().spawn(async move {
            if !files::copy(&link).await {
                screen().ask(
                    "This browser does not let the page copy. The link is selected: press Ctrl+C or ⌘C.".into(),
                    Offer::Copy(link),
                );
            }
        }),
    }
}
