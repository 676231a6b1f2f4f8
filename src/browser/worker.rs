//! What runs in a worker. Any worker can do any job; the page keeps one for the engine and others for parsing.
//!
//! A message is `[id, job, bulk]` and its reply `[id, answer, bulk]`. Jobs and answers are postcard bytes. The bulk is
//! a file, or bytes that the page passes on without reading.

use crate::{
    engine::{Engine, Request},
    import::{self, Refusal, Slicing, Source},
};
use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use std::io;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Answered by a `Response`.
    Engine(Request),
    /// Answered by a `Result<(), Refusal>`, with the part as bulk.
    Parse { index: u32, in_order: bool },
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

struct FileSource {
    file: Blob,
    /// The job to which the position reached is reported, as `[id, position]`.
    progress: Option<JsValue>,
}

impl Source for FileSource {
    fn size(&self) -> u64 {
        self.file.size() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let slice = self.file.slice_with_f64_and_f64(offset as f64, offset as f64 + buffer.len() as f64);
        let read = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes = Uint8Array::new(&read.map_err(|error| io::Error::other(super::message(&error)))?.into());
        if bytes.length() as usize != buffer.len() {
            return Err(io::Error::other("it became shorter"));
        }
        bytes.copy_to(buffer);
        if let Some(id) = &self.progress {
            scope().post_message(&Array::of2(id, &(offset as f64).into())).ok();
        }
        Ok(())
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("messages serialise")
}

pub fn serve() {
    let (mut engine, mut buffer) = (Engine::default(), Vec::new());
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let (id, bulk) = (message.get(0), message.get(2));
        let (answer, bulk) = match postcard::from_bytes(&Uint8Array::new(&message.get(1)).to_vec()).expect("a job") {
            Job::Engine(request) => {
                let (response, bulk) = engine.handle(request, &bulk.dyn_ref().map(Uint8Array::to_vec).unwrap_or_default());
                (encode(&response), bulk)
            }
            Job::Parse { index, in_order } => {
                let source = FileSource { file: bulk.unchecked_into(), progress: (index == 0).then(|| id.clone()) };
                let part = import::read_part(&source, index, Slicing { in_order, ..Slicing::default() }, &mut buffer);
                let bulk = part.as_ref().map(encode).unwrap_or_default();
                (encode(&part.map(drop) as &Result<(), Refusal>), bulk)
            }
        };
        let (answer, bulk) = (Uint8Array::from(&answer[..]), Uint8Array::from(&bulk[..]));
        scope().post_message_with_transfer(&Array::of3(&id, &answer, &bulk), &Array::of2(&answer.buffer(), &bulk.buffer())).ok();
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}
