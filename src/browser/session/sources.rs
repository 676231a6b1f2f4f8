//! Where a link's data comes from: the link itself, an address, this browser's storage, or the page.

use super::{Offer, Progress, Session};
use crate::{
    browser::{
        files::{
            Input, {self},
        },
        network::{
            Failure, {self},
        },
        standalone, storage,
        worker::Job,
    },
    workspace::{
        Dataset, hash_key, {self},
    },
};
use benchscope_core::{
    sort::distinct,
    state::Link,
    text::{number::file_size, words},
};
use benchscope_report::share::pack::{Files, Unpacking};
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{AbortController, Blob, RequestInit, Url};

impl Session {
    /// Shows the link in the address bar. Without data of its own, it opens what the page holds or publishes.
    pub(super) fn open_first(&'static self) {
        let fragment = self.address.read();
        if let Some(manifest) = standalone::manifest() {
            self.follow(if fragment.is_empty() { &manifest.fragment } else { &fragment }, false);
            return self.open(async move {
                standalone::files(&manifest).await.unwrap_or_else(|| {
                    self.alert("The data in this file is cut short or damaged.".into());
                    Vec::new()
                })
            });
        }
        let link = self.follow(&fragment, true);
        leptos::task::spawn_local(self.list_saved());
        self.spawn(async move {
            let Some(list) = network::own_file("datasets.json").await else { return };
            // Some hosts answer any missing file with the page itself.
            let text = files::text(&list).await.filter(|text| !text.trim_start().starts_with('<'));
            match text.map_or(Ok(Vec::new()), |text| workspace::parse_datasets(&text)) {
                Err(cause) => self.alert(cause),
                Ok(datasets) => self.datasets.set(datasets),
            }
            let first = self.datasets.read_untracked().iter().find(|dataset| dataset.open).cloned();
            if let Some(dataset) =
                first.filter(|_| link.data.is_empty() && link.files.is_empty() && link.pack.is_none())
            {
                self.open_dataset(&Dataset {
                    view: if fragment.is_empty() { dataset.view.clone() } else { fragment },
                    ..dataset
                });
            }
        });
    }

    pub fn open_dataset(&'static self, dataset: &Dataset) {
        self.follow(&dataset.view, false);
        self.request(&dataset.files);
    }

    /// Starts on the data that a link names and that is not open yet.
    pub(super) fn open_linked(&'static self, link: &Link) {
        if let Some(pack) = link.pack.clone() {
            self.open(self.unpack(pack));
        } else if !link.files.is_empty() && self.files.borrow().is_empty() {
            let hashes: Vec<String> = link.files.iter().map(|file| hash_key(file.1)).collect();
            self.open(async move {
                // A link names only so many files. The workspace that has them all has the rest too.
                let is_whole = hashes.len() < super::MOST_NAMED;
                let saved = storage::list()
                    .await
                    .unwrap_or_default()
                    .into_iter()
                    .find(|saved| hashes.iter().all(|hash| saved.has(hash)));
                let Some(mut saved) = saved else { return Vec::new() };
                saved.files.retain(|file| !is_whole || hashes.contains(&file.hash));
                storage::files(&saved).await.unwrap_or_default()
            });
        }
        self.request(&link.data);
    }

    async fn unpack(&'static self, pack: String) -> Vec<Input> {
        let unpacked =
            self.engine.borrow().call::<Result<Files, Unpacking>, _>(&Job::Unpack(pack), &JsValue::NULL, drop);
        let files = unpacked
            .await
            .map_or(Err(Unpacking::Damaged), |answer| answer.0)
            .inspect_err(|cause| self.alert(cause.to_string()));
        files
            .into_iter()
            .flatten()
            .map(|(name, bytes)| Input::new(name, files::blob(&Array::of1(&Uint8Array::from(&bytes[..])), "")))
            .collect()
    }

    /// Loads the page's own addresses at once. If any is of another origin, all wait for a click.
    fn request(&'static self, addresses: &[String]) {
        let (mut urls, mut refusals) = (Vec::<(String, Url)>::new(), Vec::new());
        for address in addresses
            .iter()
            .filter(|address| self.files.borrow().iter().all(|file| file.input.address.as_ref() != Some(address)))
        {
            match network::checked(address) {
                Ok(url) => urls.push((address.clone(), url)),
                Err(cause) => refusals.push(format!("The link's data was not loaded: {cause}.")),
            }
        }
        let origins = distinct(urls.iter().filter(|own| !network::is_own(&own.1)).map(|own| own.1.origin()));
        let addresses: Vec<String> = urls.into_iter().map(|own| own.0).collect();
        if !origins.is_empty() {
            let text = format!(
                "This link loads data from {}. That site will see your network address.",
                words::list(&origins)
            );
            self.prompt.set(Some((text, Offer::Fetch(addresses))));
        } else if !addresses.is_empty() {
            self.fetch(addresses);
        }
        refusals.into_iter().for_each(|refusal| self.alert(refusal));
    }

    pub(super) fn fetch(&'static self, addresses: Vec<String>) {
        let cancels = self.cancels();
        self.open(async move {
            let mut inputs = Vec::new();
            for (url, address) in
                addresses.into_iter().filter_map(|address| Some((network::checked(&address).ok()?, address)))
            {
                let path = percent_encoding::percent_decode_str(&url.pathname()).decode_utf8_lossy().into_owned();
                // The folder comes along, since it may be all that tells two runs apart.
                let name = path
                    .rsplit('/')
                    .filter(|part| !part.is_empty())
                    .take(2)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev()
                    .collect::<Vec<_>>();
                let is_shared = inputs
                    .iter()
                    .any(|other: &(Vec<String>, Input)| other.0.last().map(String::as_str) == name.last().copied());
                match self.download(&url, &RequestInit::new(), name.last().unwrap_or(&"data")).await {
                    _ if self.cancels() != cancels => break,
                    Ok(blob) => inputs.push((
                        name.iter().map(ToString::to_string).collect(),
                        Input { name: name.last().unwrap_or(&"data").to_string(), blob, address: Some(address) },
                    )),
                    Err(failure) => {
                        self.alert(format!("{}{} was not loaded: {failure}.", url.origin(), url.pathname()))
                    }
                }
                if is_shared {
                    inputs.iter_mut().for_each(|(parts, input)| input.name = parts.join("/"));
                }
            }
            inputs.into_iter().map(|own| own.1).collect()
        });
    }

    /// Downloads with progress, until it ends or is cancelled.
    pub async fn download(&self, url: &Url, options: &RequestInit, name: &str) -> Result<Blob, Failure> {
        let controller = AbortController::new().map_err(|_| Failure::Unreachable)?;
        self.downloads.borrow_mut().push(controller.clone());
        let progress = |bytes: f64, share| {
            self.progress.set(Some(Progress { label: format!("Fetching {name} ({})", file_size(bytes as u64)), share }))
        };
        progress(0.0, None);
        let result = network::download(url, options, &controller.signal(), progress).await;
        self.downloads.borrow_mut().retain(|other| *other != controller);
        self.progress.set(None);
        result
    }
}
