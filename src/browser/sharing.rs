//! Links and files that show someone else the same view.

use super::{
    address, files,
    screen::{Offer, screen},
    standalone,
    tab::session,
    worker::Job,
};
use crate::{
    engine::{Request, Response},
    session::Host,
};
use benchscope_core::state::ViewState;
use benchscope_report::{
    link::{
        Link,
        pack::{Files, MOST_FILE_BYTES, MOST_LINK_BYTES},
    },
    model::Export,
    wording::number::grouped,
};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

const CHANGED_ON_DISK: &str = "A file could not be read again. If it changed on disk, remove it and drop it anew.";

pub fn copy_link() {
    screen().spawn(copy(session().link(), "It names the files and holds none of their numbers.".into()));
}

pub fn copy_link_with_data() {
    screen().spawn(async move {
        let inputs = session().inputs();
        if inputs.iter().map(|input| input.blob.size()).sum::<f64>() <= MOST_FILE_BYTES as f64 {
            let mut files = Files::new();
            for input in inputs {
                let Some(bytes) = files::array(&input.blob).await else { return screen().alert(CHANGED_ON_DISK) };
                files.push((input.name, bytes.to_vec()));
            }
            if copy_packed(files, session().link().state, "all of the files").await {
                return;
            }
        }
        screen().ask(
            format!("All of the data does not fit a link of {} characters.", grouped(MOST_LINK_BYTES)),
            Offer::CopySelection,
        );
    });
}

pub(super) async fn copy_selection() {
    let selection = session().host.ask(Request::Selection(Box::new(session().link().state))).await;
    if let Ok((Response::Selection(Some((text, state))), _)) = selection {
        let what = "the current selection. Figures that draw on other rows, such as the whole sweep or the noise of a comparison, will differ";
        if copy_packed(vec![("selection.jsonl".into(), text.into_bytes())], *state, what).await {
            return;
        }
    }
    screen().alert("The current selection does not fit a link either. Filter it further, or use Export → HTML file.");
}

/// Tells whether the files fit.
async fn copy_packed(files: Files, state: ViewState, what: &str) -> bool {
    let packed = session().host.workers.engine().call::<String, _>(&Job::Pack(files), &JsValue::NULL, drop);
    let Some((pack, _)) = packed.await.ok().filter(|(pack, _)| pack.len() <= MOST_LINK_BYTES) else { return false };
    copy(
        Link { state, pack: Some(pack), ..Link::default() },
        format!("Anyone who has it has the numbers: it contains {what}."),
    )
    .await;
    true
}

async fn copy(link: Link, remark: String) {
    let address = address::with_fragment(&link.fragment());
    let length = format!("{} characters long", grouped(address.len()));
    if files::copy(&address).await {
        screen().notices.set(vec![format!("Link copied, {length}. {remark}")]);
    } else {
        screen().ask(format!("The link is {length}. {remark}"), Offer::Copy(address));
    }
}

pub fn export(export: Export) {
    screen().spawn(async move {
        if let Some(blob) = session().export(export).await {
            files::download(export.file_name(), &blob);
        }
    });
}

pub fn export_html() {
    screen().spawn(async move {
        let fragment = Link { state: session().link().state, ..Link::default() }.fragment();
        match standalone::write(fragment, &session().inputs()).await {
            Some(html) => files::download("benchscope.html", &html),
            None => screen().alert(format!(
                "The HTML file could not be made. {CHANGED_ON_DISK} Compressed, a file may have up to 400 MB."
            )),
        }
    });
}
