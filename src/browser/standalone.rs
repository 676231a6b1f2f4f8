//! Writes the app, its data and its view as one HTML file, and reads them back in such a file.

use super::{
    files::{self, Input},
    network,
};
use crate::browser::js;
use benchscope_report::share::standalone::{self, App, Manifest};
use gloo::utils::document;
use js_sys::{Array, Function, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element, FileReader, Response};

/// Passes a blob through gzip; `stream` is `CompressionStream` or `DecompressionStream`.
async fn through(stream: &str, blob: &Blob) -> Option<Blob> {
    let constructor: Function = Reflect::get(&js_sys::global(), &stream.into()).ok()?.dyn_into().ok()?;
    let piped = blob
        .stream()
        .pipe_through(&Reflect::construct(&constructor, &Array::of1(&"gzip".into())).ok()?.unchecked_into());
    JsFuture::from(Response::new_with_opt_readable_stream(Some(&piped)).ok()?.blob().ok()?).await.ok()?.dyn_into().ok()
}

/// `None` if the address would be longer than a string can be.
async fn data_address(blob: &Blob) -> Option<JsValue> {
    let reader = FileReader::new().ok()?;
    reader.read_as_data_url(blob).ok()?;
    js::callback(|done, _| reader.set_onloadend(Some(&done))).await?;
    reader.result().ok().filter(JsValue::is_truthy)
}

/// An element's text, or that of the file that it links to.
async fn source(element: &Element) -> Option<String> {
    match element.get_attribute("src").or_else(|| element.get_attribute("href")) {
        Some(address) => files::text(&network::own_file(&address).await.ok()?).await,
        None => element.text_content(),
    }
}

pub async fn write(fragment: String, inputs: &[Input]) -> Option<Blob> {
    let (glue, boot) = (document().get_element_by_id("glue")?, document().get_element_by_id("boot")?);
    let (sheets, mut style) = (document().query_selector_all("head style, link[rel=stylesheet]").ok()?, String::new());
    for at in 0..sheets.length() {
        style += &source(sheets.get(at)?.unchecked_ref()).await?;
    }
    let wasm = data_address(&network::own_file(&glue.get_attribute("data-wasm")?).await.ok()?).await?.as_string()?;
    let app = App { style, wasm, glue: source(&glue).await?, boot: source(&boot).await? };
    let parts = Array::of1(
        &standalone::start(
            &app,
            &Manifest { fragment, names: inputs.iter().map(|input| input.name.clone()).collect() },
        )
        .into(),
    );
    for (number, input) in inputs.iter().enumerate() {
        let [before, after] = standalone::around_file(number);
        for part in
            [before.into(), data_address(&through("CompressionStream", &input.blob).await?).await?, after.into()]
        {
            parts.push(&part);
        }
    }
    parts.push(&standalone::END.into());
    Some(files::blob(&parts, "text/html"))
}

/// What this page holds, if it is an exported file.
pub fn manifest() -> Option<Manifest> {
    serde_json::from_str(&document().get_element_by_id("manifest")?.text_content()?).ok()
}

pub async fn files(manifest: &Manifest) -> Option<Vec<Input>> {
    let mut inputs = Vec::new();
    for (number, name) in manifest.names.iter().enumerate() {
        let address = document().get_element_by_id(&format!("file-{number}"))?.text_content()?;
        inputs.push(Input::new(name, through("DecompressionStream", &network::own_file(&address).await.ok()?).await?));
    }
    Some(inputs)
}
