//! Where a link's data comes from: the link itself, an address, this browser's storage, or the page.

use super::{
    files::{self, Input},
    network, saving,
    screen::{Offer, screen},
    standalone, storage,
    tab::session,
    worker::Job,
};
use crate::{
    session::MOST_NAMED,
    workspace::{self, Dataset, hash_key},
};
use benchscope_core::sort::distinct;
use benchscope_report::{
    link::{
        Link,
        pack::{Files, Unpacking},
    },
    wording::phrase,
};
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{RequestInit, Url};

/// Shows the link in the address bar. Without data of its own, it opens what the page holds or publishes.
pub fn start() {
    let fragment = session().host.address.read();
    if let Some(manifest) = standalone::manifest() {
        follow(if fragment.is_empty() { &manifest.fragment } else { &fragment });
        session().open(async move {
            standalone::files(&manifest).await.unwrap_or_else(|| {
                screen().alert("The data in this file is cut short or damaged.");
                Vec::new()
            })
        });
    } else {
        let link = follow(&fragment);
        open_linked(&link);
        leptos::task::spawn_local(saving::list());
        let has_data = !link.data.is_empty() || !link.files.is_empty() || link.pack.is_some();
        screen().spawn(open_published(fragment, has_data));
    }
    session().host.workers.warm_up();
}

/// Lists the published datasets, and opens the one that is marked so unless the link has data of its own.
async fn open_published(fragment: String, link_has_data: bool) {
    let Some(list) = network::own_file("datasets.json").await else { return };
    // Some hosts answer any missing file with the page itself.
    let Some(text) = files::text(&list).await.filter(|text| !text.trim_start().starts_with('<')) else { return };
    let datasets = match workspace::parse_datasets(&text) {
        Ok(datasets) => datasets,
        Err(cause) => return screen().alert(cause),
    };
    if let Some(first) = datasets.iter().find(|dataset| dataset.open && !link_has_data) {
        follow(if fragment.is_empty() { &first.view } else { &fragment });
        request(&first.files);
    }
    screen().datasets.set(datasets);
}

/// Shows what the address bar says.
pub fn follow_address() {
    open_linked(&follow(&session().host.address.read()));
}

/// Shows a link's view, and withdraws the question that the last one asked.
pub(super) fn follow(fragment: &str) -> Link {
    screen().prompt.set(None);
    session().follow(fragment)
}

pub fn open_dataset(dataset: &Dataset) {
    follow(&dataset.view);
    request(&dataset.files);
}

/// Starts on the data that a link names and that is not open yet.
fn open_linked(link: &Link) {
    if let Some(pack) = link.pack.clone() {
        session().open(unpack(pack));
    } else if !link.files.is_empty() && session().files().is_empty() {
        session().open(saved_files(link.files.iter().map(|file| hash_key(file.hash)).collect()));
    }
    request(&link.data);
}

async fn saved_files(hashes: Vec<String>) -> Vec<Input> {
    let all = storage::list().await.unwrap_or_default();
    let Some(mut saved) = all.into_iter().find(|saved| hashes.iter().all(|hash| saved.has(hash))) else {
        return Vec::new();
    };
    // A link names only so many files. The workspace that has them all has the rest too.
    if hashes.len() < MOST_NAMED {
        saved.files.retain(|file| hashes.contains(&file.hash));
    }
    storage::files(&saved).await.unwrap_or_default()
}

async fn unpack(pack: String) -> Vec<Input> {
    let unpacked =
        session().host.workers.engine().call::<Result<Files, Unpacking>, _>(&Job::Unpack(pack), &JsValue::NULL, drop);
    let files = unpacked.await.map_or(Err(Unpacking::Damaged), |(files, _)| files);
    let files = files.inspect_err(|cause| screen().alert(cause.to_string())).unwrap_or_default();
    files
        .into_iter()
        .map(|(name, bytes)| Input::new(name, files::blob(&Array::of1(&Uint8Array::from(&bytes[..])), "")))
        .collect()
}

/// Loads the page's own addresses at once. If any is of another origin, all wait for a click.
fn request(addresses: &[String]) {
    let is_open = |address: &&String| session().files().iter().any(|file| file.input.address.as_ref() == Some(address));
    let (mut wanted, mut origins, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for address in addresses.iter().filter(|address| !is_open(address)) {
        match network::checked(address) {
            Ok(url) => {
                wanted.push(address.clone());
                origins.extend((!network::is_own(&url)).then(|| url.origin()));
            }
            Err(cause) => refusals.push(format!("The link's data was not loaded: {cause}.")),
        }
    }
    if !origins.is_empty() {
        let origins = phrase::list(&distinct(origins));
        screen().ask(
            format!("This link loads data from {origins}. That site will see your network address."),
            Offer::Fetch(wanted),
        );
    } else if !wanted.is_empty() {
        fetch(wanted);
    }
    // Opening files clears the alerts, so these come last.
    refusals.into_iter().for_each(|refusal| screen().alert(refusal));
}

pub(super) fn fetch(addresses: Vec<String>) {
    let ticket = session().ticket();
    session().open(async move {
        let urls: Vec<Url> = addresses.iter().filter_map(|address| network::checked(address).ok()).collect();
        let paths: Vec<String> = urls
            .iter()
            .map(|url| percent_encoding::percent_decode_str(&url.pathname()).decode_utf8_lossy().into())
            .collect();
        let mut inputs = Vec::new();
        for ((url, name), address) in urls.iter().zip(file_names(&paths)).zip(addresses) {
            match session().host.downloads.fetch(url, &RequestInit::new(), &name).await {
                _ if session().is_cancelled(ticket) => break,
                Ok(blob) => inputs.push(Input { name, blob, address: Some(address) }),
                Err(failure) => {
                    screen().alert(format!("{}{} was not loaded: {failure}.", url.origin(), url.pathname()))
                }
            }
        }
        inputs
    });
}

/// The last part of each path. If two are the same, the folders come along, since they may be all that tells runs apart.
fn file_names(paths: &[String]) -> Vec<String> {
    let last_parts = |path: &String, count: usize| {
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        if parts.is_empty() { "data".into() } else { parts[parts.len().saturating_sub(count)..].join("/") }
    };
    let are_distinct = distinct(paths.iter().map(|path| last_parts(path, 1))).len() == paths.len();
    paths.iter().map(|path| last_parts(path, if are_distinct { 1 } else { 2 })).collect()
}
