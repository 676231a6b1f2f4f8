//! Opens the files at a link's addresses.

use super::{
    downloads::Downloads,
    files::Input,
    network,
    screen::{Offer, screen},
};
use crate::session::{Host, Session};
use benchscope_core::sort::distinct;
use benchscope_report::wording::phrase;
use web_sys::{Blob, RequestInit, Url};

/// Loads the page's own addresses at once. If any is of another origin, all wait for a click.
pub fn request(session: &'static Session<impl Host<Blob = Blob>>, downloads: &'static Downloads, addresses: &[String]) {
    let (mut wanted, mut origins, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for address in addresses {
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
        fetch(session, downloads, wanted);
    }
    // Opening files clears the alerts, so these come last.
    refusals.into_iter().for_each(|refusal| screen().alert(refusal));
}

pub fn fetch(session: &'static Session<impl Host<Blob = Blob>>, downloads: &'static Downloads, addresses: Vec<String>) {
    let ticket = session.ticket();
    session.open(async move {
        let urls: Vec<Url> = addresses.iter().filter_map(|address| network::checked(address).ok()).collect();
        let mut inputs = Vec::new();
        for ((url, name), address) in urls.iter().zip(file_names(&urls)).zip(addresses) {
            match downloads.fetch(url, &RequestInit::new(), &name).await {
                _ if session.is_cancelled(ticket) => break,
                Ok(download) => {
                    if download.was_unzipped && name.ends_with(".gz") {
                        screen().notify(format!(
                            "The host had the browser unzip {name}, and a browser stops after the first part of an appended gzip file. \
                             If rows are missing, publish it uncompressed, or compress it in one piece."
                        ));
                    }
                    inputs.push(Input { name, blob: download.blob, address: Some(address) });
                }
                Err(failure) => screen().alert(format!("{}{} was not loaded: {failure}.", url.origin(), url.pathname())),
            }
        }
        inputs
    });
}

/// The last part of each path, with as many folders as it takes to tell them all apart.
fn file_names(urls: &[Url]) -> Vec<String> {
    let paths: Vec<String> = urls
        .iter()
        .map(|url| percent_encoding::percent_decode_str(&url.pathname()).decode_utf8_lossy().into())
        .collect();
    let last_parts = |path: &String, count: usize| {
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        if parts.is_empty() { "data".into() } else { parts[parts.len().saturating_sub(count)..].join("/") }
    };
    let names = |count| paths.iter().map(|path| last_parts(path, count)).collect::<Vec<String>>();
    let deepest = paths.iter().map(|path| path.matches('/').count()).max().unwrap_or(1);
    (1..deepest).map(names).find(|names| distinct(names).len() == paths.len()).unwrap_or_else(|| names(deepest))
}
