//! The downloads that are under way, with their progress.

use super::{
    network::{self, Failure},
    screen::ProgressBar,
};
use crate::browser::network::Download;
use benchscope_report::wording::number::file_size;
use std::cell::RefCell;
use web_sys::{AbortController, RequestInit, Url};

#[derive(Default)]
pub struct Downloads(RefCell<Vec<AbortController>>);

impl Downloads {
    /// Downloads until it ends or is cancelled.
    pub async fn fetch(&self, url: &Url, options: &RequestInit, name: &str) -> Result<Download, Failure> {
        let controller = AbortController::new().map_err(|_| Failure::Unreachable)?;
        self.0.borrow_mut().push(controller.clone());
        let bar = ProgressBar::start();
        let progress =
            |bytes: f64, share| bar.reporter().set(format!("Fetching {name} ({})", file_size(bytes as u64)), share);
        progress(0.0, None);
        let result = network::download(url, options, &controller.signal(), progress).await;
        self.0.borrow_mut().retain(|other| *other != controller);

        result
    }

    pub fn abort_all(&self) {
        self.0.take().iter().for_each(AbortController::abort);
    }
}
