//! Progress, prompts, refusals and notices.

use super::{controls, from_page};
use crate::browser::session::{Offer, session};
use benchscope_core::text::words;
use leptos::prelude::*;

pub fn messages() -> impl IntoView {
    let (progress, notices) = (session().progress, from_page(|page| page.notices.clone()));
    let dismissible = |messages: RwSignal<Vec<String>>, class: &'static str, role: &'static str| {
        view! {
            <Show when=move || !messages.read().is_empty()>
                <div class=class role=role>
                    <div class="lines">{move || messages.get().into_iter().map(|message| view! { <p>{message}</p> }).collect_view()}</div>
                    <button class="close" aria-label="Dismiss" on:click=move |_| messages.set(Vec::new())>"×"</button>
                </div>
            </Show>
        }
    };
    let share = move || progress.read().as_ref().and_then(|progress| progress.share);
    view! {
        <Show when=move || progress.read().is_some()>
            <div class="message loading">
                <span>{move || progress.get().map(|progress| progress.label)}</span>
                <progress aria-label="Progress" value=share></progress>
                <button disabled=move || share() == Some(1.0) on:click=|_| session().cancel()>"Cancel"</button>
            </div>
        </Show>
        {move || session().prompt.get().map(prompt)}
        {move || missing(&session().expected.read())}
        {dismissible(session().alerts, "message alert", "alert")}
        <div aria-live="polite" class="notices">
            {dismissible(session().notices, "message", "note")}
            {move || notices.get().into_iter().map(|item| view! { <div class="message" role="note"><p>{item.text}</p>{controls::actions(item.actions, "")}</div> }).collect_view()}
        </div>
    }
}

fn prompt((text, offer): (String, Offer)) -> impl IntoView {
    let (label, link) = match offer {
        Offer::Fetch(_) => ("Load it", None),
        Offer::CopySelection => ("Copy the current selection only", None),
        Offer::Copy(link) => ("Copy", Some(view! { <input readonly aria-label="Link" value=link /> })),
    };
    view! {
        <div class="message" role="alertdialog" aria-label=text.clone()>
            <p>{text.clone()}</p>
            {link}
            <button class="primary" on:click=|_| session().accept()>{label}</button>
            <button class="close" aria-label="Dismiss" on:click=|_| session().prompt.set(None)>"×"</button>
        </div>
    }
}

fn missing(files: &[(String, u64)]) -> Option<AnyView> {
    let names: Vec<&str> = files.iter().map(|file| file.0.as_str()).collect();
    let text = format!(
        "This link needs {}. Drop {} here to see its view.",
        words::shorten(&words::list(&names), 400),
        if names.len() == 1 { "it" } else { "them" }
    );
    let dismiss = view! { <button class="close" aria-label="Dismiss" on:click=|_| session().expected.set(Vec::new())>"×"</button> };
    (!names.is_empty()).then(|| view! { <div class="message" role="note"><p>{text}</p>{dismiss}</div> }.into_any())
}
