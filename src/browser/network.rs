//! Fetches a file whole, or says why not. No request carries a referrer, and only those to the page's origin carry its login.

use super::{address, files};
use crate::browser::js::message;
use benchscope_report::wording::number::file_size;
use gloo::utils::window;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortSignal, Blob, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy, RequestCache,
    RequestCredentials, RequestInit, RequestMode, Response, Url,
};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the server could not be reached, or it does not let this page read its answer (CORS)")]
    Unreachable,
    #[error("the server answered {0} {1}")]
    Status(u16, String),
    #[error("the connection broke after {0} ({1})")]
    Broken(String, String),
    #[error("it is larger than the limit of 16 GB for a download")]
    TooLarge,
}

/// An address that may be fetched, and may stand in a link.
pub fn checked(address: &str) -> Result<Url, &'static str> {
    let url = Url::new_with_base(address, &address::page()).map_err(|_| "it is not a valid address")?;
    match () {
        () if !["http:", "https:"].contains(&url.protocol().as_str()) => {
            Err("only http and https addresses can be loaded")
        }
        () if !url.username().is_empty() || !url.password().is_empty() || url.search_params().has("password") => {
            Err("an address must not hold a user name or password")
        }
        () => Ok(url),
    }
}

pub fn is_own(url: &Url) -> bool {
    window().location().origin().is_ok_and(|origin| origin == url.origin())
}

pub async fn respond(address: &str, options: &RequestInit) -> Result<Response, Failure> {
    options.set_credentials(RequestCredentials::SameOrigin);
    // A cached copy is used only once the host has said that it is current.
    options.set_cache(RequestCache::NoCache);
    options.set_referrer_policy(ReferrerPolicy::NoReferrer);
    let response: Response = JsFuture::from(window().fetch_with_str_and_init(address, options))
        .await
        .map_err(|_| Failure::Unreachable)?
        .unchecked_into();
    if response.ok() {
        return Ok(response);
    }
    // ClickHouse gives its reason in the body. A page of HTML gives none worth showing.
    let body = if let Ok(text) = response.text() {
        JsFuture::from(text).await.ok().and_then(|text| text.as_string())
    } else {
        None
    };
    let reason = body.and_then(|body| Some(body[body.find("Code: ")?..].lines().next()?.chars().take(300).collect()));
    Err(Failure::Status(response.status(), reason.unwrap_or_else(|| response.status_text())))
}

pub struct Download {
    pub blob: Blob,
    /// The host sent it with `Content-Encoding: gzip`.
    pub was_unzipped: bool,
}

/// `progress` is told the bytes so far, and their share of the whole where that is known.
pub async fn download(
    url: &Url,
    options: &RequestInit,
    signal: &AbortSignal,
    progress: impl Fn(f64, Option<f64>),
) -> Result<Download, Failure> {
    /// Chunks are handed to the browser's store in batches of this size, and so leave the page's memory.
    const BATCH_BYTES: f64 = 16e6;
    const MOST_BYTES: f64 = 16e9;
    options.set_signal(Some(signal));
    // The page's own origin needs no consent, so it must not be able to redirect to one that does.
    options.set_mode(if is_own(url) { RequestMode::SameOrigin } else { RequestMode::Cors });
    let response = respond(&url.href(), options).await?;
    let header = |name| response.headers().get(name).ok().flatten();
    let length: Option<f64> = header("Content-Length").and_then(|length| length.parse().ok());
    let (batches, mut chunks, mut received) = (Array::new(), Array::new(), 0.0);
    let reader = response.body().map(|body| body.get_reader().unchecked_into::<ReadableStreamDefaultReader>());
    while let Some(reader) = &reader {
        let read = JsFuture::from(reader.read())
            .await
            .map_err(|error| Failure::Broken(file_size(received as u64), message(&error)))?;
        let Ok(chunk) = read.unchecked_into::<ReadableStreamReadResult>().get_value().dyn_into::<Uint8Array>() else {
            break;
        };
        chunks.push(&chunk);
        if (received % BATCH_BYTES) + f64::from(chunk.length()) >= BATCH_BYTES {
            batches.push(&files::blob(&std::mem::take(&mut chunks), ""));
        }
        received += f64::from(chunk.length());
        if received > MOST_BYTES {
            drop(reader.cancel());
            return Err(Failure::TooLarge);
        }
        progress(received, length.filter(|&length| received <= length).map(|length| 0.99 * received / length));
    }
    Ok(Download {
        blob: files::blob(&batches.concat(&chunks), ""),
        was_unzipped: header("Content-Encoding").as_deref() == Some("gzip"),
    })
}

/// One of the page's own files, or a `data:` address.
pub async fn own_file(address: &str) -> Result<Blob, Failure> {
    // A relative address would inherit the credentials in the page's, and be refused for them.
    let resolved = if address.starts_with("data:") { None } else { checked(address).ok().map(|url| url.href()) };
    let response = respond(resolved.as_deref().unwrap_or(address), &RequestInit::new()).await?;
    let blob = JsFuture::from(response.blob().map_err(|_| Failure::Unreachable)?).await;
    blob.map(JsCast::unchecked_into).map_err(|_| Failure::Unreachable)
}
