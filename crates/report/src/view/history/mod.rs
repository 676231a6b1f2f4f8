//! The History view: which commit did it, and how is the suite doing over time?

mod chart;
mod suite;

use super::{
    Context, describe,
    explore::reset_filters,
    model::{Action, Block, Item, Page, Panel},
};
use benchscope_core::{
    analysis::{
        compare::regions,
        filter::Selection,
        history::{
            Track,
            events::{
                Event, {self},
            },
            {self},
        },
        label::Labeller,
    },
    column::Field,
    state::{Edit, Param, View},
    store::{BENCHMARK, ConfigId, DimId, MetricId, Period, PointId, Store},
    text::{
        date,
        number::{
            counted, grouped, {self},
        },
        words,
    },
};

pub use suite::has_suite;

const MOST_EVENTS: usize = 30;

pub fn build(cx: &mut Context, page: &mut Page) {
    page.panels.extend(suite::panels(cx));
    let (store, selection) = (cx.store, cx.selection());
    let Some(metric) = cx.metric(&selection) else { return };
    let inputs =
        (selection.mask_of(BENCHMARK), &selection.revisions, &selection.branches, selection.period.key(), metric);
    let all = cx.memo.get(inputs, || history::tracks(&selection, metric));
    let tracks: Vec<&Track> =
        all.iter().filter(|track| track.configs.iter().any(|&config| selection.keeps(config))).collect();
    let events = events::find(store, &tracks);
    let panel = Panel {
        controls: vec![cx.metric_control("metric", Param::Metric, &selection, metric)],
        chips: cx.filter_chips(),
        ..Panel::new("history", "History", 12)
    };
    if tracks.is_empty() {
        page.panels.push(panel.empty("No measurement of this metric matches the filters.", vec![reset_filters()]));
    } else if store.revisions.len() < 2 && !has_several_dates(store, &tracks) {
        page.panels.push(panel.empty(
            "History needs several revisions or dates: add a rev or date field, or drop the files of more runs.",
            Vec::new(),
        ));
    } else {
        page.panels.push(chart::panel(cx, &selection, &tracks, metric, &events, panel));
        let mut found = event_panel(store, &selection, &tracks, metric, &events);
        cx.note_left_out(&selection, metric, &mut found);
        page.panels.push(found);
    }
}

fn has_several_dates(store: &Store, tracks: &[&Track]) -> bool {
    let dates = tracks
        .iter()
        .flat_map(|track| &track.points)
        .flat_map(|&point| <[f64; 2]>::from(store.dates(point, Period::ALL)));
    let (first, last) = benchscope_core::stats::extent(dates);
    first < last
}

fn event_panel(store: &Store, selection: &Selection, tracks: &[&Track], metric: MetricId, events: &[Event]) -> Panel {
    let mut panel = Panel::new("change-points", format!("Change points ({})", grouped(events.len())), 12);
    panel.notes.extend((events.len() > MOST_EVENTS).then(|| format!("The {MOST_EVENTS} weightiest are listed.")));
    panel.notes.push(format!(
        "Steps of 2% or more that last three revisions, among {}. Revisions are ordered {}.",
        counted(tracks.len(), "series"),
        store.order_rule.describe()
    ));
    if events.is_empty() {
        let is_short = tracks.iter().all(|track| track.points.len() < 5);
        let compare = Action::new("Compare the newest two", [Edit::set(Param::View, &View::Compare)]);
        return panel.empty(
            if is_short {
                "Finding a step takes five revisions of one configuration."
            } else {
                "No step stands out from the noise."
            },
            vec![compare],
        );
    }
    let configs: Vec<ConfigId> = tracks.iter().map(|track| track.config()).collect();
    let labeller = Labeller::new(store, &configs, |_| false);
    let dims: Vec<DimId> = selection.dims().into_iter().map(|dim| dim.0).collect();
    let items = events.iter().take(MOST_EVENTS).map(|event| {
        let mut stepped = vec![false; tracks.len()];
        event.tracks.iter().for_each(|&at| stepped[at] = true);
        let region =
            regions::find(store, &configs, &stepped, &dims).into_iter().next().filter(|_| event.tracks.len() > 1);
        let names: Vec<String> = event
            .tracks
            .iter()
            .take(2)
            .map(|&at| labeller.name(store, configs[at]))
            .chain((event.tracks.len() > 2).then(|| "others".into()))
            .collect();
        let mut item = describe_event(
            store,
            event,
            metric,
            region.as_ref().map_or_else(|| words::list(&names), |region| region.text(store)),
        );
        let first = configs[event.tracks[0]];
        let own_filters = || {
            labeller
                .dims
                .iter()
                .map(|&dim| store.dim(dim))
                .map(|dim| Edit::filter(&dim.field, vec![dim.text(dim.code(first)).into()]))
                .collect()
        };
        let filters: Vec<Edit> = region
            .map(|region| region.filters(store))
            .or_else(|| (event.tracks.len() == 1).then(own_filters))
            .unwrap_or_default();
        item.actions.splice(
            0..0,
            (!filters.is_empty()).then(|| {
                Action::new(
                    "Show these",
                    [filters, vec![Edit::text(Param::Metric, &store.meaning(metric).name)]].concat(),
                )
            }),
        );
        item.link = commit_link(store, tracks[event.tracks[0]].points[0], event);
        item
    });
    panel.with(Block::List(items.collect()))
}

fn describe_event(store: &Store, event: &Event, metric: MetricId, place: String) -> Item {
    let (good, bad) = (store.revision(event.last_good), store.revision(event.first_bad));
    let tone = describe::tone(event.ratio, store.meaning(metric));
    let [before, after] =
        if tone == super::model::Tone::Bad { ["Last good", "first bad"] } else { ["Last before", "first after"] };
    let mut detail =
        format!("{before} {}, {after} {} {}", good.short, bad.short, date::day(bad.date)).trim_end().to_owned() + ".";
    if !event.is_confirmed {
        detail += " Unconfirmed: too few revisions follow.";
    }
    for &(dim, old, new) in event.machine.iter().take(3) {
        detail += &format!(
            " The {} changed here too: {} → {}.",
            store.dim(dim).name(),
            store.dim(dim).text(old),
            store.dim(dim).text(new)
        );
    }
    let ignored: Vec<Field> = event.machine.iter().map(|change| store.dim(change.0).field.clone()).collect();
    let edits = vec![
        Edit::set(Param::View, &View::Compare),
        Edit::clear(Param::By),
        Edit::text(Param::Base, good.name()),
        Edit::text(Param::New, bad.name()),
        Edit::set(Param::Ignore, &ignored),
    ];
    let text = format!(
        "{}: {} in {}: {place}",
        bad.short,
        number::rough_change(event.ratio),
        counted(event.tracks.len(), "configuration")
    );
    Item { detail, tone, edits: edits.clone(), ..Item::new(text) }.offering("Compare", edits)
}

/// The commit's page, where a file or a `repo` tag names the repository.
fn commit_link(store: &Store, point: PointId, event: &Event) -> Option<(String, String)> {
    let stated = store.runs(point, Period::ALL).next().and_then(|run| store.origin(run).0.repository.clone());
    let repository = stated.or_else(|| {
        Some(store.dim(store.find_dim(&Field::Tag("repo".into()))?).label(store.config_of(point)).into())
    })?;
    let is_slug = repository.split('/').count() == 2
        && repository.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.".contains(c));
    let address = if is_slug {
        format!("https://github.com/{repository}")
    } else {
        repository.trim_end_matches('/').trim_end_matches(".git").into()
    };
    let commit = &store.revision(event.first_bad).label;
    let is_safe = (address.starts_with("https://") || address.starts_with("http://"))
        && !address.contains('@')
        && words::is_hex_id(commit);
    is_safe.then(|| (format!("{address}/commit/{commit}"), "Commit".into()))
}
