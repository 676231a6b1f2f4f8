//! A panel and its blocks.

use super::{chart, controls, from_page, table, tone_class};
use crate::{
    browser::{files, session::session},
    chart::{Caption, Chart},
    state::{Edit, Key, Param},
    view::model::{Action, Block, Item, Page, Panel, Stat},
};
use leptos::{html, prelude::*};

/// Charts and tables keep their own state, so they are told apart by id. Other blocks are just drawn again.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Slot {
    Chart(String),
    Table(String),
    Other(usize),
}

fn slot(at: usize, block: &Block) -> Slot {
    match block {
        Block::Plot(plot) => Slot::Chart(plot.id.clone()),
        Block::Grid(grid) => Slot::Chart(grid.id.clone()),
        Block::Table(table) => Slot::Table(table.id.clone()),
        _ => Slot::Other(at),
    }
}

pub fn drawer() -> impl IntoView {
    let close = NodeRef::<html::Button>::new();
    Effect::new(move |_| close.get().map(|button| button.focus()));
    view! {
        <div class="drawer" role="dialog" aria-label="Details">
            <button class="close" node_ref=close aria-label="Close" on:click=|_| session().edit(&[Edit::clear(Param::Point)])>"×"</button>
            {panel(|page| page.drawer.as_ref())}
        </div>
    }
}

pub fn panel(find: impl for<'a> Fn(&'a Page) -> Option<&'a Panel> + Clone + Send + Sync + 'static) -> impl IntoView {
    let (find_frame, find_slots) = (find.clone(), find.clone());
    let frame = from_page(move |page| find_frame(page).map(Panel::without_blocks).unwrap_or_default());
    let slots = from_page(move |page| find_slots(page).iter().flat_map(|panel| panel.blocks.iter().enumerate()).map(|(at, block)| slot(at, block)).collect::<Vec<_>>());
    let caption = Signal::derive(move || {
        let frame = frame.read();
        Caption { title: frame.title.clone(), fixed: frame.chips.iter().map(|chip| chip.label.as_str()).collect::<Vec<_>>().join(" · ") }
    });
    let block = move |own: Slot| {
        let (find, wanted) = (find.clone(), own.clone());
        let block = from_page(move |page| find(page).and_then(|panel| panel.blocks.iter().enumerate().find(|(at, block)| slot(*at, block) == wanted)).map(|found| found.1.clone()).unwrap_or_default());
        match own {
            Slot::Chart(_) => {
                let own = Memo::new(move |_| match block.get() {
                    Block::Grid(grid) => Chart::Grid(grid),
                    Block::Plot(plot) => Chart::Plot(plot),
                    _ => Chart::Plot(Default::default()),
                });
                chart::chart(own, caption).into_any()
            }
            Slot::Table(_) => table::table(Memo::new(move |_| if let Block::Table(table) = block.get() { table } else { Default::default() })).into_any(),
            Slot::Other(_) => (move || plain_block(block.get())).into_any(),
        }
    };
    let chip = |Action { label, edits }| {
        view! { <button class="chip" aria-label=format!("Remove {label}") on:click=move |_| session().edit(&edits)>{label.clone()}<span aria-hidden="true">"×"</span></button> }
    };
    let is_multiple = move || slots.read().iter().filter(|slot| matches!(slot, Slot::Chart(_))).count() > 1;
    view! {
        <section class=move || format!("panel span-{}", frame.read().span) data-panel=move || frame.read().id.clone() aria-label=move || frame.read().title.clone()>
            <div class="panel-head">
                <h2>{move || frame.read().title.clone()}</h2>
                {move || controls::controls(frame.read().controls.clone())}
            </div>
            <div class="chips" hidden=move || frame.read().chips.is_empty()>
                <span>{move || frame.read().chips_label.clone()}</span>
                {move || frame.read().chips.clone().into_iter().map(chip).collect_view()}
            </div>
            <div class="blocks" class:multiple=is_multiple>
                <For each=move || slots.get() key=Clone::clone children=block />
            </div>
            <div class="panel-foot">
                <p class="note">{move || frame.read().notes.join(" ")}</p>
                {move || controls::controls(frame.read().footer.clone())}
                {move || controls::actions(frame.read().actions.clone(), "primary")}
            </div>
        </section>
    }
}

fn plain_block(block: Block) -> AnyView {
    match block {
        Block::Stats(stats) => view! { <div class="stats">{stats.into_iter().map(stat).collect_view()}</div> }.into_any(),
        Block::List(items) => view! { <ul class="items" tabindex="0">{items.into_iter().map(|own| item(own, None)).collect_view()}</ul> }.into_any(),
        Block::Files(files) => view! { <ul class="items" tabindex="0">{files.into_iter().map(|(hash, own)| item(own, Some(hash))).collect_view()}</ul> }.into_any(),
        Block::Controls(own) => view! { <div class="form">{controls::controls(own)}</div> }.into_any(),
        Block::Empty(own) => view! { <div class="empty-panel"><p>{own.text}</p>{controls::actions(own.actions, "primary")}</div> }.into_any(),
        Block::Text(text) => {
            let own = text.clone();
            let copy = move |_| {
                let text = own.clone();
                session().spawn(async move { session().notices.set(vec![if files::copy(&text).await { "Copied." } else { "The browser did not allow copying. Select the text instead." }.into()]) });
            };
            view! { <div class="text"><pre tabindex="0">{text}</pre><button on:click=copy>"Copy as text"</button></div> }.into_any()
        }
        Block::Formula(names) => formula(names).into_any(),
        Block::Nothing | Block::Plot(_) | Block::Grid(_) | Block::Table(_) => ().into_any(),
    }
}

fn stat(Stat { value, label, tone, edits, selected }: Stat) -> AnyView {
    let (class, body) = (format!("stat {}", tone_class(tone)), view! { <strong>{value}</strong>" "<span>{label}</span> });
    match edits.is_empty() {
        true => view! { <div class=class>{body}</div> }.into_any(),
        false => view! { <button class=class aria-pressed=selected.to_string() on:click=move |_| session().edit(&edits)>{body}</button> }.into_any(),
    }
}

/// `file` is the hash of a file that the item can remove.
fn item(Item { text, detail, tone, actions, link }: Item, file: Option<u64>) -> impl IntoView {
    let remove = file.map(|hash| view! { <button aria-label=format!("Remove {text}") on:click=move |_| session().remove(hash)>"Remove"</button> });
    view! {
        <li class=tone_class(tone)>
            <div><p>{text.clone()}</p><p class="note">{detail}</p></div>
            {link.map(|(address, label)| view! { <a href=address target="_blank" rel="noopener noreferrer">{label}</a> })}
            {controls::actions(actions, "")}
            {remove}
        </li>
    }
}

fn formula(names: String) -> impl IntoView {
    let (name, text) = (NodeRef::<html::Input>::new(), NodeRef::<html::Input>::new());
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let [name, text] = [name, text].map(|input| input.get_untracked().map(|input| input.value().trim().to_owned()).unwrap_or_default());
        session().edit(&[Edit::text(Key::Formula(name.clone()), &text), Edit::text(Param::Metric, &name)]);
    };
    view! {
        <details class="formula">
            <summary>"Derive a metric"</summary>
            <form class="form" on:submit=add>
                <input node_ref=name required aria-label="Name of the new metric" placeholder="name, such as gflops" />
                <input node_ref=text required aria-label="Formula" placeholder="2*m*n*k / latency_us / 1e3" class="wide" />
                <button>"Add"</button>
                <p class="note">"Names: "{names}</p>
            </form>
        </details>
    }
}
