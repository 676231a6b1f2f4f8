//! What surrounds the panels in every view: the benchmark picker, the filters, the notices and the status line.

use super::{
    Context, describe,
    model::{Control, Facet, FacetValue, Input, Item, Page, Tone},
};
use crate::export::{Export, summary};
use benchscope_core::{
    analysis::{
        facets::{
            Counts, {self},
        },
        filter::{
            Selection, {self},
        },
    },
    column::Field,
    state::{Edit, Key, Param, View},
    store::{BENCHMARK, Combine, ConfigId, Period, Store},
    text::{
        number::{counted, grouped},
        words,
    },
};

/// The values that a filter lists. A search reaches the rest.
const MOST_LISTED: usize = 60;

/// A filter value that the data lacks falls back alone, with a notice.
pub fn drop_unknown_filters(cx: &mut Context) {
    let (store, notices) = (cx.store, &mut cx.notices);
    cx.state.filters.retain(|field, values| {
        let unknown: Vec<String> = filter::mask(store, field, values).1.into_iter().map(Into::into).collect();
        if !unknown.is_empty() {
            notices.push(Item::new(format!(
                "The data has no {} {}, so that filter is ignored.",
                field.name(),
                words::shorten(&words::list(&unknown), 80)
            )));
            values.retain(|value| !unknown.contains(value));
        }
        unknown.is_empty() || !values.is_empty()
    });
    cx.state.pinned.retain(|field| cx.state.filters.contains_key(field));
}

pub fn finish(cx: &mut Context, view: View, page: &mut Page) {
    let selection = cx.selection();
    let zeros = cx.memo.get(("zeros", selection.mask_of(BENCHMARK)), || facets::zeros(&selection));
    let counts = cx.memo.get(selection.key(), || facets::count(&selection, Counts::clone(&zeros)));
    page.benchmark = Some(benchmark_control(cx, &selection));
    page.facets = facets(cx, &selection, &counts);
    if cx.store.has_dates() || selection.period != Period::ALL {
        page.dates = vec![
            Control::new("from", Param::From, &cx.state.from, Input::Date),
            Control::new("to", Param::To, &cx.state.to, Input::Date),
        ];
    }
    page.status = status(cx, &counts);
    offer_summaries(cx, view);
    page.exports = cx.lookups.exports().collect();
    add_notices(cx);
    cx.state.anchor_within.clear();
    (page.notices, page.state) = (std::mem::take(&mut cx.notices), cx.state.clone());
}

fn offer_summaries(cx: &mut Context, view: View) {
    cx.offer(Export::Summary, |store| summary::summary(&Selection::all(store)));
    let state = cx.state.clone();
    cx.offer(Export::FilteredSummary, move |store| summary::summary(&Selection::new(store, &state, view)));
    cx.offer(Export::Samples, |store| summary::samples(&Selection::all(store)));
}

fn benchmark_control(cx: &Context, selection: &Selection) -> Control {
    let names = cx
        .store
        .dim(BENCHMARK)
        .labels
        .iter()
        .zip(&cx.store.benchmarks)
        .filter(|(_, benchmark)| !benchmark.configs.is_empty());
    let mut options: Vec<(String, String)> = names.map(|(name, _)| (name.clone(), name.clone())).collect();
    let chosen = selection.mask_of(BENCHMARK).map(|_| cx.state.filters[&Field::Benchmark].join(", "));
    if let Some(several) = chosen.clone().filter(|chosen| options.iter().all(|option| option.0 != *chosen)) {
        options.push((several.clone(), several));
    }
    let value = chosen.or_else(|| (options.len() == 1).then(|| options[0].0.clone()));
    if options.len() > 1 {
        options.insert(0, (String::new(), format!("All {} benchmarks", grouped(options.len()))));
    }
    Control::select("Benchmark", Key::Filter(Field::Benchmark), &value, options)
}

fn facets(cx: &Context, selection: &Selection, counts: &Counts) -> Vec<Facet> {
    let store = cx.store;
    let is_kept = |mask: Option<&filter::Mask>, at: usize| mask.is_some_and(|mask| mask[at]);
    let revisions = store.revision_ids().rev().filter_map(|id| {
        Some((id, counts.revisions[id.at()]?, is_kept(selection.revisions.as_ref().map(|mask| &mask.kept), id.at())))
    });
    let mut all = vec![facet(cx, Field::Revision, revisions.collect(), |id| describe::revision_option(store, id))];
    all[0].note = format!("Newest first, {}.", store.order_rule.describe());
    let mut branches = std::collections::BTreeMap::<&str, (usize, bool)>::new();
    for (at, revision) in store.revisions.iter().enumerate().filter(|(_, revision)| !revision.branch.is_empty()) {
        let (count, selected) = branches.entry(&revision.branch).or_default();
        (*count, *selected) = (*count + counts.revisions[at].unwrap_or(0), is_kept(selection.branches.as_ref(), at));
    }
    let branches = branches.into_iter().map(|(name, (count, selected))| (name, count, selected));
    all.push(facet(cx, Field::Branch, branches.collect(), |name| (name.into(), name.into())));
    for (id, tally) in counts.dims.iter().filter(|(id, _)| *id != BENCHMARK) {
        let (dim, mask) = (store.dim(*id), selection.mask_of(*id));
        let codes =
            (1..tally.len()).chain([0]).filter_map(|code| Some((code as u32, tally[code]?, is_kept(mask, code))));
        all.push(facet(cx, dim.field.clone(), codes.collect(), |code| (dim.text(code).into(), dim.text(code).into())));
    }
    // The two sides of a comparison stand in for the filter on their field.
    all.retain(|facet| !cx.is_in(View::Compare) || facet.field != cx.state.by);
    // A field with one value filters nothing, unless the filter on it is what keeps everything out.
    all.retain(|facet| facet.total > 1 || (!facet.selected.is_empty() && counts.measurements == 0));
    all
}

/// `entries` are a handle, a count and whether it is selected. `texts` gives the value and label of a handle.
fn facet<T: Copy>(
    cx: &Context,
    field: Field,
    entries: Vec<(T, usize, bool)>,
    texts: impl Fn(T) -> (String, String),
) -> Facet {
    let search = cx.searches.get(&field).map(|text| text.to_lowercase()).unwrap_or_default();
    let is_found = |handle: T| {
        search.is_empty() || <[String; 2]>::from(texts(handle)).iter().any(|text| text.to_lowercase().contains(&search))
    };
    let (mut values, mut more) = (Vec::new(), 0);
    for &(handle, count, selected) in entries.iter().filter(|entry| entry.2 || is_found(entry.0)) {
        if values.len() < MOST_LISTED || (selected && values.len() < 4 * MOST_LISTED) {
            let (value, label) = texts(handle);
            values.push(FacetValue { value, label, count, selected });
        } else {
            more += 1;
        }
    }
    let selected = cx.state.filter(&field).to_vec();
    Facet { field, selected, values, total: entries.len(), more, note: String::new() }
}

fn totals(store: &Store) -> (usize, usize) {
    let each = (0..store.config_count() as u32)
        .map(|config| store.points(ConfigId(config)).map(|point| store.count(point, Period::ALL)).sum::<usize>());
    each.fold((0, 0), |(measurements, configurations), own| (measurements + own, configurations + usize::from(own > 0)))
}

fn status(cx: &Context, counts: &Counts) -> Vec<Item> {
    let (measurements, configurations) = *cx.memo.get("totals", || totals(cx.store));
    let mut items =
        vec![Item::new(counted(measurements, "measurement")), Item::new(counted(configurations, "configuration"))];
    if counts.measurements != measurements {
        items.push(Item::new(format!(
            "selected: {} of them, in {} of the configurations",
            grouped(counts.measurements),
            grouped(counts.configurations)
        )));
    }
    items.push(Item::new("median of repeats"));
    let total = |count: fn(&benchscope_core::store::File) -> usize| cx.store.files.iter().map(count).sum::<usize>();
    for (count, noun, verb) in [
        (total(|file| file.skipped.count()), "line", "skipped"),
        (total(|file| file.bad_cells.count()), "cell", "unreadable"),
        (total(|file| file.failed), "run", "failed"),
        (total(|file| file.non_finite), "non-finite value", "set aside"),
    ] {
        let item = Item { tone: Tone::Warning, ..Item::new(format!("{} {verb}", counted(count, noun))) };
        items.extend((count > 0).then(|| item.offering("show", [Edit::set(Param::View, &View::Data)])));
    }
    items
}

fn add_notices(cx: &mut Context) {
    let store = cx.store;
    let used = store.plans.iter().flat_map(|plan| &plan.columns).filter(|column| column.is_read());
    cx.notices.extend(
        used.filter_map(|column| {
            Some(Item::new(format!("In column “{}”, {}.", column.column, column.doubt.as_ref()?)))
        }),
    );
    for (name, cause) in &store.broken_formulas {
        cx.notices.push(
            Item::new(format!("The formula for {name} cannot be used: {cause}."))
                .offering("Remove it", [Edit::Clear(Key::Formula(name.clone()))]),
        );
    }
    if store.look_alike && !cx.is_in(View::Data) {
        let edits = [
            Edit::set(Key::Combine, &Combine::Revisions),
            Edit::Clear(Key::Filter(Field::Benchmark)),
            Edit::set(Param::View, &View::Compare),
        ];
        cx.notices.push(
            Item::new("These files have the same fields and shapes, and were opened as separate benchmarks.")
                .offering("Compare them", edits),
        );
    }
}
