//! Any text as a fragment: decoded, unpacked, and applied to a small file.
#![no_main]

use benchscope_page::engine::Engine;
use benchscope_core::import::Assembly;
use benchscope_core::import::Slicing;
use benchscope_core::import::read_whole;
use benchscope_report::share::pack;
use benchscope_core::state::Link;
use std::cell::RefCell;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new({
        let (mut engine, bytes) = (Engine::default(), &include_bytes!("../../tests/fixtures/v1/matmul.jsonl")[..]);
        engine.add(vec![read_whole("matmul.jsonl", &bytes, Slicing::default()).map(Assembly::Table)]);
        engine
    });
}

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    let (link, _) = Link::parse(fragment);
    link.pack.iter().for_each(|text| drop(pack::unpack(text)));
    ENGINE.with_borrow_mut(|engine| engine.page(link.state, &Default::default()));
});
