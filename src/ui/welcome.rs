//! The first screen.

use super::{Shared, header::pick_files, recent};
use crate::{
    browser::{
        files::{Input, text_blob},
        screen::screen,
        session, sources,
    },
    workspace::Dataset,
};
use benchscope_core::synthetic::Example;
use leptos::prelude::*;

const SAMPLE: &str = r#"{"rev":"5cd8ea4","host":"node-a","dtype":"fp16","m":4096,"n":4096,"latency_us":412.7}"#;

fn open(example: Example) {
    session().open(async move {
        example.files().into_iter().map(|(name, text)| Input::new(name, text_blob(&text, "text/plain"))).collect()
    });
}

pub fn welcome() -> impl IntoView {
    let Shared { connecting, .. } = expect_context();
    view! {
        <div class="welcome">
            <h2>"Drop benchmark results here"</h2>
            <p class="lead">"See how each metric scales with shape, what drives it and what regressed, then send the view as a link. Nothing is uploaded."</p>
            <div class="form">
                <button class="primary" on:click=|_| pick_files()>"Choose files"</button>
                <button on:click=|_| open(Example::Kernels)>"Open a synthetic example"</button>
            </div>
            <p class="note">
                "More synthetic data: "<button class="link" on:click=|_| open(Example::Suite)>"a compiler suite"</button>" or "
                <button class="link" on:click=|_| open(Example::Serving)>"a serving sweep"</button>". For a long history, "
                <button class="link" on:click=move |_| connecting.set(true)>"load from ClickHouse"</button>"."
            </p>
            {|| section("Published here", screen().datasets.get().into_iter().map(dataset).collect())}
            {|| section("Recent, kept in this browser", if screen().shows_recent.get() { Vec::new() } else { recent::entries() })}
            <p>"One line for each measurement is all that it takes:"</p>
            <pre tabindex="0">{SAMPLE}</pre>
            <p class="note">
                "JSONL, JSON, CSV or TSV, plain or compressed, as files, a folder or pasted text. Also the output of llama-bench, vLLM, SGLang, PyTorch, "
                "Triton, CUTLASS, hipBLASLt, NVBench, Google Benchmark, pytest-benchmark, hyperfine, JMH, Criterion and Go."
            </p>
        </div>
    }
}

fn section(title: &'static str, items: Vec<AnyView>) -> impl IntoView {
    (!items.is_empty()).then(|| view! { <div><h3>{title}</h3><ul class="items">{items}</ul></div> })
}

fn dataset(dataset: Dataset) -> AnyView {
    let name = dataset.name.clone();
    view! { <li><button class="lead" on:click=move |_| sources::open_dataset(&dataset)>{name}</button></li> }.into_any()
}
