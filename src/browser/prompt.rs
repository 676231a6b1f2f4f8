//! Takes up what a prompt offers.

use super::{
    files,
    screen::{Offer, screen},
    sharing, sources,
};
use leptos::prelude::*;

pub fn accept() {
    let Some(prompt) = screen().prompt.try_update(Option::take).flatten() else { return };
    match prompt.offer {
        Offer::Fetch(addresses) => sources::fetch(addresses),
        Offer::CopySelection => screen().spawn(sharing::copy_selection()),
        Offer::Copy(text) => screen().spawn(async move {
            files::copy(&text).await;
        }),
    }
}
