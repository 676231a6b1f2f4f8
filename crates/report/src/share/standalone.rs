//! The one HTML file that holds the app, the data and the view.

use serde::{Deserialize, Serialize};

/// What the file holds besides the app. The bytes of file number n are in the element `file-n`, as a `data:` address.
#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub fragment: String,
    pub names: Vec<String>,
}

pub struct App {
    pub style: String,
    pub glue: String,
    pub boot: String,
    /// A `data:` address.
    pub wasm: String,
}

const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; style-src 'unsafe-inline'; \
    img-src data:; connect-src data: http: https:; base-uri 'none'; form-action 'none'";

/// The start of the document. The files follow it, and then [`END`].
pub fn start(App { style, glue, boot, wasm }: &App, manifest: &Manifest) -> String {
    // With no `<` in it, no name can end the element that holds it.
    let manifest = serde_json::json!(manifest).to_string().replace('<', "\\u003c");
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>Benchscope</title><style>{style}</style>\n\
         <script id=\"glue\" data-wasm=\"{wasm}\">{glue}</script>\n<script id=\"boot\">{boot}</script>\n\
         <script id=\"manifest\" type=\"application/json\">{manifest}</script>\n"
    )
}

/// What goes before and after a file's address.
pub fn around_file(number: usize) -> [String; 2] {
    [format!("<script id=\"file-{number}\" type=\"text/plain\">"), "</script>\n".into()]
}

pub const END: &str =
    "</head><body><p class=\"starting\">Starting Benchscope. It needs JavaScript and WebAssembly.</p></body></html>\n";
