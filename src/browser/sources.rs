//! What the page opens at its start, and when its address changes.

use super::{
    address::Entry,
    files,
    network::{self, Failure},
    screen::screen,
    standalone,
    tab::session,
};
use crate::workspace::{self, Dataset};
use benchscope_report::link::Link;
use leptos::prelude::*;

/// Shows the link in the address bar. Without data of its own, it opens what the page holds or publishes.
pub fn start() {
    let Entry { fragment, workspace_id } = session().host.address.read();
    let link = Link::parse(&fragment).0;
    if let Some(manifest) = standalone::manifest().filter(|_| link.pack.is_none()) {
        let fragment = if fragment.is_empty() { manifest.fragment.clone() } else { fragment };
        session().enter(&fragment, workspace_id, async move {
            standalone::files(&manifest).await.unwrap_or_else(|| {
                screen().alert("The data in this file is cut short or damaged.");
                Vec::new()
            })
        });
    } else {
        session().visit(&fragment, workspace_id);
        session().list_recent();
        screen().spawn(open_published(fragment, link.has_data()));
    }
    session().host.workers.warm_up();
}

/// Lists the published datasets, and opens the one that is marked so unless the link has data of its own.
async fn open_published(fragment: String, link_has_data: bool) {
    let ticket = session().ticket();
    let list = match network::own_file("datasets.json").await {
        Ok(list) => list,
        // Some hosts answer 403 for any missing file.
        Err(Failure::Status(403 | 404, _) | Failure::Unreachable) => return,
        Err(failure) => return screen().alert(format!("datasets.json was not loaded: {failure}.")),
    };
    // Others answer with the page itself.
    let Some(text) = files::text(&list).await.filter(|text| !text.trim_start().starts_with('<')) else { return };
    let datasets = match workspace::parse_datasets(&text) {
        Ok(datasets) => datasets,
        Err(cause) => return screen().alert(cause),
    };
    let is_untouched = !link_has_data && session().files().is_empty() && !session().is_cancelled(ticket);
    if let Some(first) = datasets.iter().find(|dataset| dataset.open && is_untouched) {
        open_files(if fragment.is_empty() { &first.view } else { &fragment }, &first.files);
    }
    screen().datasets.set(datasets);
}

/// Shows what the address bar says, and withdraws the question that the last link asked.
pub fn follow_address() {
    let Entry { fragment, workspace_id } = session().host.address.read();
    screen().prompt.set(None);
    session().visit(&fragment, workspace_id);
}

pub fn follow_history() {
    if session().host.address.has_switched() {
        follow_address();
    }
}

pub fn open_dataset(dataset: &Dataset) {
    screen().prompt.set(None);
    open_files(&dataset.view, &dataset.files);
}

fn open_files(view: &str, addresses: &[String]) {
    let (link, notices) = Link::parse(view);
    session().visit(&Link { data: addresses.to_vec(), ..link }.fragment(), None);
    notices.into_iter().for_each(|notice| screen().notify(notice));
}
