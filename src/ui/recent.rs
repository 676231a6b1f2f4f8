//! The recent workspaces, and the name of the open one.

use crate::{
    browser::{screen::screen, session},
    session::Listed,
};
use benchscope_core::text::date;
use benchscope_report::wording::number::{counted, file_size};
use leptos::prelude::*;

pub fn panel() -> impl IntoView {
    let open = Memo::new(|_| {
        let workspace = screen().recent.get().into_iter().find(|listed| listed.is_open)?.workspace;
        Some((workspace.name.clone(), workspace.title()))
    });
    let name = move || {
        open.get().map(|(name, title)| view! {
            <div class="form">
                <label class="control wide"><span>"Name of the open workspace"</span><input value=name placeholder=title on:change=|event| session().rename(&event_target_value(&event)) /></label>
            </div>
        })
    };
    let note = || {
        if screen().recent.read().is_empty() {
            "Files that you open are kept here, in this browser."
        } else {
            "They are kept in this browser until you forget them."
        }
    };
    view! {
        <section class="panel recent" aria-label="Recent workspaces">
            <div class="panel-head">
                <h2>"Recent workspaces"</h2>
                <button class="close" aria-label="Close" on:click=|_| screen().shows_recent.set(false)>"×"</button>
            </div>
            {name}
            <ul class="items">{entries}</ul>
            <p class="note">{note}</p>
        </section>
    }
}

pub fn entries() -> Vec<AnyView> {
    screen().recent.get().into_iter().map(entry).collect()
}

fn entry(Listed { workspace, is_saved, is_open }: Listed) -> AnyView {
    let (title, id) = (workspace.title(), workspace.id.clone());
    let size = file_size(workspace.files.iter().map(|file| file.size).sum());
    let mut details = vec![counted(workspace.files.len(), "file"), size, date::day(workspace.saved)];
    details.extend(is_open.then(|| "open".into()));
    details.extend((!is_saved).then(|| "not saved".into()));
    let reopen = move |_| {
        screen().shows_recent.set(false);
        screen().prompt.set(None);
        session().reopen(&workspace.id, &workspace.fragment);
    };
    view! {
        <li>
            <div><button class="lead" on:click=reopen>{title.clone()}</button><p class="note">{details.join(" · ")}</p></div>
            <button aria-label=format!("Forget {title}") on:click=move |_| session().forget(id.clone())>"Forget"</button>
        </li>
    }
    .into_any()
}
