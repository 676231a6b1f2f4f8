//! The form for ClickHouse: connect, choose among what the table holds, and load just that.

use crate::{
    browser::{
        clickhouse::{Catalogue, Server},
        screen::screen,
        session,
    },
    clickhouse::{Choice, Entry},
};
use benchscope_report::{
    link::Value,
    wording::number::{counted, grouped},
};
use leptos::prelude::*;
use web_sys::SubmitEvent;

pub fn form(is_open: RwSignal<bool>) -> impl IntoView {
    let (server, catalogue) = (RwSignal::new(Server::default()), RwSignal::new(None::<Catalogue>));
    let field = move |label: &'static str,
                      kind: &'static str,
                      hint: &'static str,
                      slot: fn(&mut Server) -> &mut String| {
        let keep = move |event| server.update(|server| *slot(server) = event_target_value(&event));
        view! { <label class="control"><span>{label}</span><input type=kind placeholder=hint required=hint != "optional" autocomplete="off" on:input=keep /></label> }
    };
    let connect = move |event: SubmitEvent| {
        event.prevent_default();
        screen().alerts.set(Vec::new());
        let connected = server.get_untracked().connect();
        screen().spawn(async move {
            catalogue.try_set(
                connected.await.inspect_err(|cause| screen().alert(format!("ClickHouse was not read: {cause}."))).ok(),
            );
        });
    };
    view! {
        <section class="panel server" aria-label="ClickHouse">
            <div class="panel-head">
                <h2>"Load from ClickHouse"</h2>
                <button class="close" aria-label="Close" on:click=move |_| is_open.set(false)>"×"</button>
            </div>
            <form class="form" on:submit=connect>
                {field("Address", "url", "http://localhost:8123", |server| &mut server.address)}
                {field("Table", "text", "database.table", |server| &mut server.table)}
                {field("User", "text", "optional", |server| &mut server.user)}
                {field("Password", "password", "optional", |server| &mut server.password)}
                <button>"Connect"</button>
                <label class="note">
                    <input type="checkbox" on:change=move |event| server.update(|server| server.uses_address = event_target_checked(&event)) />
                    " Send the credentials in each request's URL, for an old server such as 18.16. Servers and proxies may log them."
                </label>
                <p class="note">"Queries are read-only. The credentials are kept in memory until this form closes."</p>
            </form>
            {move || catalogue.get().map(|catalogue| chooser(catalogue, is_open))}
        </section>
    }
}

fn chooser(catalogue: Catalogue, is_open: RwSignal<bool>) -> impl IntoView {
    let choice = RwSignal::new(Choice::default());
    let days = || catalogue.benchmarks.iter().flat_map(|entry| &entry.days).filter(|day| !day.is_empty());
    let period = days().min().zip(days().max()).map(|(first, last)| format!(", from {first} to {last}"));
    let summary = format!(
        "{}{}. A list with no tick keeps all.",
        counted(catalogue.benchmarks.iter().map(|entry| entry.rows).sum(), "row"),
        period.unwrap_or_default()
    );
    let lists = [
        list("Benchmarks", &catalogue.benchmarks, choice, |choice| &mut choice.benchmarks),
        list("Revisions", &catalogue.revisions, choice, |choice| &mut choice.revisions),
    ];
    let load = move |_| {
        let (catalogue, choice) = (catalogue.clone(), choice.get_untracked());
        session().open(async move {
            let rows = catalogue
                .fetch(&choice)
                .await
                .inspect_err(|cause| screen().alert(format!("The selection was not loaded: {cause}.")));
            is_open.set(rows.is_err());
            rows.into_iter().collect()
        });
    };
    let day = |event| Value::read(&[event_target_value(&event)]);
    view! {
        <div class="lists">{lists}</div>
        <div class="form">
            <label class="control"><span>"First day"</span><input type="date" on:change=move |event| choice.update(|choice| choice.from = day(event)) /></label>
            <label class="control"><span>"Last day"</span><input type="date" on:change=move |event| choice.update(|choice| choice.to = day(event)) /></label>
            <button class="primary" on:click=load>"Load selection"</button>
            <p class="note">{summary}</p>
        </div>
    }
}

fn list(
    title: &'static str,
    entries: &[Entry],
    choice: RwSignal<Choice>,
    slot: fn(&mut Choice) -> &mut Vec<String>,
) -> Option<AnyView> {
    const MOST_SHOWN: usize = 100;
    let (entries, search) = (
        entries.iter().filter(|entry| !entry.value.is_empty()).cloned().collect::<Vec<_>>(),
        RwSignal::new(String::new()),
    );
    let row = move |Entry { value, rows, days: [first, _] }| {
        let (name, is_ticked) = (value.clone(), slot(&mut choice.get_untracked()).contains(&value));
        let toggle = move |event| {
            choice.update(|choice| {
                slot(choice).retain(|other| *other != name);
                slot(choice).extend(event_target_checked(&event).then(|| name.clone()));
            });
        };
        view! { <label><input type="checkbox" checked=is_ticked on:change=toggle /><span class="name">{value}</span><span class="count">{first}" · "{grouped(rows)}</span></label> }
    };
    let count = entries.len();
    let found = move || {
        entries
            .iter()
            .filter(|entry| entry.value.contains(&*search.read()) || entry.days[0].contains(&*search.read()))
            .take(MOST_SHOWN)
            .cloned()
            .collect::<Vec<_>>()
    };
    let list = view! {
        <div class="facet" role="group" aria-label=title>
            <div class="facet-head"><span class="name">{title}</span><span class="count">{grouped(count)}</span></div>
            <input type="search" placeholder="Search" aria-label=format!("Search {title}") on:input=move |event| search.set(event_target_value(&event)) />
            <div class="values"><For each=found key=|entry| entry.value.clone() children=row /></div>
        </div>
    };
    (count > 0).then(|| list.into_any())
}
