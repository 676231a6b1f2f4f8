//! Deals the slices of files out to the parse workers, and passes their parts on to the engine.

use super::{
    files::{self, Input},
    worker::Job,
};
use crate::{
    browser::handle::Worker,
    engine::{Arrival, Request, Response, SLICING},
    session::Stopped,
};
use benchscope_core::{dataset::Outcome, import::Refusal};
use futures::future::join_all;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};
use wasm_bindgen::JsValue;

/// Opening a file this small takes longer than parsing it, so the page reads several at once and sends their bytes.
const SMALL_FILE: f64 = 1e6;
const SMALL_AT_ONCE: usize = 12;

thread_local! {
    static FILES_READ: Cell<u32> = const { Cell::new(0) };
}

pub struct Load<'a> {
    pub engine: &'a Worker,
    pub parsers: &'a [Rc<Worker>],
    /// Told the share of the bytes that has been read.
    pub progress: Rc<dyn Fn(f64)>,
}

impl Load<'_> {
    /// Returns the outcome of each file. If a worker stops, as it does on cancel, the engine keeps what it had.
    pub async fn run(&self, inputs: &[Input]) -> Result<Vec<Outcome>, Stopped> {
        let mut outcomes = self.read(&inputs.iter().collect::<Vec<_>>(), false).await?;
        let entangled = inputs.iter().zip(&outcomes).filter(|(_, outcome)| **outcome == Outcome::Entangled);
        let again: Vec<&Input> = entangled.map(|(input, _)| input).collect();
        if !again.is_empty() {
            // The other files are in the engine by now, so a stop here must not lose their outcomes.
            let stopped = Outcome::Refused(Refusal::Unreadable("reading was stopped".into()));
            let second = self.read(&again, true).await.unwrap_or_else(|Stopped| vec![stopped; again.len()]);
            outcomes
                .iter_mut()
                .filter(|outcome| **outcome == Outcome::Entangled)
                .zip(second)
                .for_each(|(first, second)| *first = second);
        }
        Ok(outcomes)
    }

    fn ask(
        &self,
        request: Request,
        bulk: &JsValue,
    ) -> impl Future<Output = Result<(Response, js_sys::Uint8Array), Stopped>> + use<> {
        self.engine.call(&Job::Engine(request), bulk, drop)
    }

    async fn read(&self, inputs: &[&Input], in_order: bool) -> Result<Vec<Outcome>, Stopped> {
        let (slicing, sizes) = (SLICING, inputs.iter().map(|input| input.blob.size()).collect::<Vec<f64>>());
        let tasks = RefCell::new(
            sizes
                .iter()
                .enumerate()
                .flat_map(|(file, &size)| (0..slicing.parts(size as u64)).map(move |index| (file, index))),
        );
        let refusals: RefCell<Vec<Option<Refusal>>> = RefCell::new(vec![None; inputs.len()]);
        let (total, done) = (sizes.iter().sum::<f64>().max(1.0), Cell::new(0.0));
        let shown = Cell::new(0.0);
        let first_number = FILES_READ.replace(FILES_READ.get() + inputs.len() as u32);
        let deliveries = RefCell::new(Vec::new());
        let work = |parser: &Rc<Worker>| {
            let (parser, tasks, refusals, done, shown) = (parser.clone(), &tasks, &refusals, &done, &shown);
            let (sizes, deliveries) = (&sizes, &deliveries);
            async move {
                loop {
                    let Some((file, index)) = tasks.borrow_mut().find(|(file, _)| refusals.borrow()[*file].is_none())
                    else {
                        return Ok(());
                    };
                    let blob = &inputs[file].blob;
                    let bytes = if sizes[file] < SMALL_FILE { files::array(blob).await } else { None };
                    let bulk: JsValue = bytes.map_or_else(|| blob.into(), Into::into);
                    // A file that is read in order is all in its first part, which tells how far it has come.
                    let (report, before) = (self.progress.clone(), done.get());
                    let parsed = parser.call::<Result<(), Refusal>, _>(
                        &Job::Parse { file: first_number + file as u32, index, in_order },
                        &bulk,
                        move |position| report(((before + position) / total).min(0.99)),
                    );
                    match parsed.await? {
                        (Ok(()), part) => deliveries
                            .borrow_mut()
                            .push((file, self.ask(Request::Part { file: file as u32, index }, &part))),
                        (Err(refusal), _) => refusals.borrow_mut()[file] = Some(refusal),
                    }
                    let slice = slicing.slice_bytes as f64;
                    done.set(done.get() + (sizes[file] - f64::from(index) * slice).min(slice));
                    // The last step is the engine's, after which a load can no longer be cancelled.
                    if done.get() - shown.get() > total / 25.0 {
                        shown.set(done.get());
                        (self.progress)((done.get() / total).min(0.99));
                    }
                }
            }
        };
        let lanes = if total < SMALL_FILE * inputs.len() as f64 { SMALL_AT_ONCE } else { 1 };
        let workers = self.parsers.iter().cycle().take(lanes * self.parsers.len());
        let finished: Result<Vec<()>, Stopped> = join_all(workers.map(work)).await.into_iter().collect();
        let mut refusals = refusals.take();
        for (file, delivery) in deliveries.take() {
            if let (Response::Refused(refusal), _) = delivery.await? {
                refusals[file] = Some(refusal);
            }
        }
        if finished.is_err() || self.parsers.iter().any(|parser| parser.has_stopped()) {
            self.ask(Request::Abandon, &JsValue::NULL).await?;
            return Err(Stopped);
        }
        (self.progress)(1.0);
        let whole = inputs.iter().zip(0..).filter(|(_, file)| refusals[*file as usize].is_none());
        let arrivals = whole
            .map(|(input, file)| Arrival { file, name: input.name.clone(), size: input.blob.size() as u64 })
            .collect();
        let (Response::Committed(outcomes), _) = self.ask(Request::Commit(arrivals), &JsValue::NULL).await? else {
            return Err(Stopped);
        };
        let mut outcomes = outcomes.into_iter();
        Ok(refusals
            .into_iter()
            .filter_map(|refusal| refusal.map(Outcome::Refused).or_else(|| outcomes.next()))
            .collect())
    }
}
