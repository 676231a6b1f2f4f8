//! What a session needs of its surroundings.

use super::files::{Input, Loaded};
use crate::engine::{Request, Response};
use benchscope_core::dataset::Outcome;
use benchscope_report::{
    link::{Link, NamedFile},
    model::Page,
};

/// A worker crashed, ran out of memory, or was stopped.
#[derive(Debug)]
pub struct Stopped;

pub trait Host: 'static {
    /// The bytes of a file.
    type Blob: Clone;

    /// Runs a task, during which the page is busy.
    fn spawn(&'static self, task: impl Future<Output = ()> + 'static);

    /// The engine's response, and the bytes that came with it, if any did.
    fn ask(&self, request: Request) -> impl Future<Output = Result<(Response, Option<Self::Blob>), Stopped>>;

    /// Reads files into the engine, and returns the outcome of each. If it is stopped, the engine keeps what it had.
    fn load(&'static self, inputs: &[Input<Self::Blob>]) -> impl Future<Output = Result<Vec<Outcome>, Stopped>>;

    /// Ends the load and the downloads that are under way.
    fn stop_loading(&self);

    fn engine_has_stopped(&self) -> bool;

    /// Starts an engine that has no files, and frees the memory of the old one.
    fn replace_engine(&self);

    /// `None` is the first screen.
    fn show(&self, page: Option<Page>);

    /// Waits until the page that was last shown is on the screen.
    fn painted(&self) -> impl Future<Output = ()>;

    /// Keeps the view in the address bar, and the files in storage.
    fn record(&'static self, link: &Link, files: &[Loaded<Self::Blob>], is_new_entry: bool);

    /// The last file was closed.
    fn closed(&'static self);

    /// Says why a file was refused, or what went wrong.
    fn alert(&self, message: String);

    fn clear_alerts(&self);

    fn notify(&self, message: String);

    /// Replaces the notices.
    fn set_notices(&self, messages: Vec<String>);

    /// Asks for the files that the link was made from.
    fn ask_for(&self, files: Vec<NamedFile>);
}
