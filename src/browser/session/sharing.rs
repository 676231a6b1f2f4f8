//! Links and files that show someone else the same view.

use super::{Offer, Session};
use crate::{
    browser::{address, files, standalone, worker::Job},
    engine::{Request, Response},
};
use benchscope_core::{
    state::{Link, ViewState},
    text::number::grouped,
};
use benchscope_report::share::pack::{Files, MOST_FILE_BYTES, MOST_LINK_BYTES};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

impl Session {
    pub fn copy_link(&'static self) {
        self.spawn(self.copy(self.link(), "It names the files and holds none of their numbers.".into()));
    }

    pub fn copy_link_with_data(&'static self) {
        self.spawn(async move {
            let (inputs, mut files) = (self.inputs(), Files::new());
            let is_small = inputs.iter().map(|input| input.blob.size()).sum::<f64>() <= MOST_FILE_BYTES as f64;
            for input in inputs.into_iter().filter(|_| is_small) {
                let Some(bytes) = files::array(&input.blob).await else { return self.alert(changed_on_disk()) };
                files.push((input.name, bytes.to_vec()));
            }
            if !is_small || !self.copy_packed(files, self.link().state, "all of the files").await {
                let text = format!("All of the data does not fit a link of {} characters.", grouped(MOST_LINK_BYTES));
                self.prompt.set(Some((text, Offer::CopySelection)));
            }
        });
    }

    async fn copy_selection(&'static self) {
        let selection = self.ask(Request::Selection(Box::new(self.link().state))).await;
        let is_copied = match selection {
            Ok((Response::Selection(Some((text, state))), _)) => {
                let what = "the current selection. Figures that draw on other rows, such as the whole sweep or the noise of a comparison, will differ";
                self.copy_packed(vec![("selection.jsonl".into(), text.into_bytes())], *state, what).await
            }
            _ => false,
        };
        if !is_copied {
            self.alert(
                "The current selection does not fit a link either. Filter it further, or use Export → HTML file."
                    .into(),
            );
        }
    }

    /// Tells whether the files fit.
    async fn copy_packed(&'static self, files: Files, state: ViewState, what: &str) -> bool {
        let packed = self.engine.borrow().call::<String, _>(&Job::Pack(files), &JsValue::NULL, drop);
        let Some((pack, _)) = packed.await.ok().filter(|answer| answer.0.len() <= MOST_LINK_BYTES) else {
            return false;
        };
        self.copy(
            Link { state, pack: Some(pack), ..Link::default() },
            format!("Anyone who has it has the numbers: it contains {what}."),
        )
        .await;
        true
    }

    async fn copy(&self, link: Link, remark: String) {
        let address = address::with_fragment(&link.fragment());
        let length = format!("{} characters long", grouped(address.len()));
        if files::copy(&address).await {
            self.notices.set(vec![format!("Link copied, {length}. {remark}")]);
        } else {
            self.prompt.set(Some((format!("The link is {length}. {remark}"), Offer::Copy(address))));
        }
    }

    pub fn export_html(&'static self) {
        self.spawn(async move {
            match standalone::write(Link { state: self.link().state, ..Link::default() }.fragment(), &self.inputs())
                .await
            {
                Some(html) => files::download("benchscope.html", &html),
                None => self.alert(format!(
                    "The HTML file could not be made. {} Compressed, a file may have up to 400 MB.",
                    changed_on_disk()
                )),
            }
        });
    }

    /// Takes up what the prompt offers.
    pub fn accept(&'static self) {
        match self.prompt.try_update(Option::take).flatten().map(|prompt| prompt.1) {
            Some(Offer::Fetch(addresses)) => self.fetch(addresses),
            Some(Offer::CopySelection) => self.spawn(self.copy_selection()),
            Some(Offer::Copy(text)) => self.spawn(async move {
                files::copy(&text).await;
            }),
            None => {}
        }
    }
}

fn changed_on_disk() -> String {
    "A file could not be read again. If it changed on disk, remove it and drop it anew.".into()
}
