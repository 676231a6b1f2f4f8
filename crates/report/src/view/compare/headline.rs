//! The answer at the top: the geomean, the count of each verdict, and the regions. Also its Markdown.

use super::{Comparison, change_text, table, tone, verdict_text};
use crate::{
    export::{Export, markdown},
    view::{
        Context, describe,
        explore::reset_filters,
        model::{Action, Block, Control, Input, Item, Panel, Stat, Tone},
    },
};
use benchscope_core::{
    analysis::{
        compare::{Geomean, Verdict, regions},
        filter::Selection,
    },
    metric::Better,
    state::{Edit, Key, Param},
    store::{BENCHMARK, ConfigId, DimId, Store},
    text::number::{
        counted, grouped, {self},
    },
};
use std::rc::Rc;

pub fn panel(cx: &mut Context, comparison: &Rc<Comparison>, selection: &Selection, mut panel: Panel) -> Panel {
    let (store, matching) = (cx.store, &comparison.matching);
    let (meaning, [base, new]) = (store.meaning(comparison.metric), matching.sides.labels(store));
    panel.title = format!("{new} against {base}");
    panel.controls.push(cx.metric_control("metric", Param::Metric, selection, comparison.metric));
    panel.footer.push(Control::new("threshold %", Param::Threshold, &cx.state.threshold, Input::Number));
    let without = |field| {
        Edit::set(Param::Ignore, &cx.state.ignore.iter().filter(|own| *own != field).cloned().collect::<Vec<_>>())
    };
    panel.chips = cx
        .state
        .ignore
        .iter()
        .map(|field| Action::new(format!("ignoring {}", field.name()), [without(field)]))
        .collect();
    panel.chips.extend(cx.filter_chips());
    if comparison.rows.is_empty() {
        return panel.empty("Neither side has a measurement that matches the filters.", vec![reset_filters()]);
    }
    let stats = stats(cx, comparison);
    let mut items = regions(store, comparison);
    let (title, own, summary, found) = (panel.title.clone(), comparison.clone(), stats.clone(), items.clone());
    cx.offer(Export::Markdown, move |store| report(store, &own, &title, &summary, &found));
    if let Some((dim, count)) = matching.blocker(store, &comparison.rows) {
        let field = &store.dim(dim).field;
        let ignore = Edit::set(Param::Ignore, &cx.state.ignore.iter().chain([field]).cloned().collect::<Vec<_>>());
        let text = format!(
            "Few configurations match, because the sides differ in {}. {} more would without it.",
            field.name(),
            grouped(count)
        );
        items.insert(
            0,
            Item { tone: Tone::Warning, ..Item::new(text) }.offering(format!("Ignore {}", field.name()), [ignore]),
        );
    }
    if meaning.better == Better::Unknown {
        let set = |better| [Edit::set(Key::Better(meaning.name.clone()), &better)];
        items.push(
            Item::new(format!("It is not known which way {} is better.", meaning.title))
                .offering("Lower", set(Better::Lower))
                .offering("Higher", set(Better::Higher)),
        );
    }
    panel.notes.push(format!(
        "{} Large: larger ÷ smaller over 1 + threshold. Beyond noise: q ≤ 0.05.",
        describe::direction(meaning)
    ));
    cx.note_left_out(selection, comparison.metric, &mut panel);
    panel.blocks.push(Block::Stats(stats));
    panel.blocks.extend((!items.is_empty()).then_some(Block::List(items)));
    panel
}

pub fn percent(ratio: f64) -> String {
    format!("{:+.2}%", (ratio - 1.0) * 100.0).replace('-', "−")
}

fn stats(cx: &Context, comparison: &Comparison) -> Vec<Stat> {
    let meaning = cx.store.meaning(comparison.metric);
    let geomean =
        comparison.main().geomean(comparison.rows.iter().copied()).map(|Geomean { ratio, count, interval }| {
            let is_clear = interval.is_some_and(|(low, high)| low > 1.0 || high < 1.0);
            let interval = interval.map_or("single runs, so no interval".into(), |(low, high)| {
                format!("{} to {}", percent(low), percent(high))
            });
            Stat::new(
                percent(ratio),
                format!("geomean of {} ({interval})", grouped(count)),
                if is_clear { describe::tone(ratio, meaning) } else { Tone::Plain },
            )
        });
    let mut counts = [0; Verdict::ALL.len() + 1];
    comparison.rows.iter().for_each(|&row| counts[comparison.change(row).verdict as usize] += 1);
    let always =
        if meaning.better == Better::Unknown { &[Verdict::Changed][..] } else { &[Verdict::Worse, Verdict::Better] };
    let verdicts = Verdict::ALL
        .into_iter()
        .filter(|verdict| counts[*verdict as usize] > 0 || always.contains(verdict))
        .map(|verdict| {
            let (count, selected) = (counts[verdict as usize], cx.state.verdict.as_deref() == Some(verdict.name()));
            let edit = if selected { Edit::clear(Param::Verdict) } else { Edit::text(Param::Verdict, verdict.name()) };
            Stat {
                edits: vec![edit],
                selected,
                ..Stat::new(grouped(count), verdict.name(), if count > 0 { tone(verdict) } else { Tone::Muted })
            }
        });
    geomean.into_iter().chain(verdicts).collect()
}

/// The rules that the losses share, then those of the gains.
fn regions(store: &Store, comparison: &Comparison) -> Vec<Item> {
    let (meaning, matching) = (store.meaning(comparison.metric), &comparison.matching);
    let rows: Vec<usize> = comparison.rows.iter().copied().filter(|&row| comparison.change(row).is_matched()).collect();
    let configs: Vec<ConfigId> = rows.iter().map(|&row| matching.configs[row]).collect();
    let dims: Vec<DimId> = store.dim_ids().filter(|dim| !matching.loose.contains(dim)).collect();
    let mut items = Vec::new();
    for sign in [meaning.better.loss_sign(), -meaning.better.loss_sign()] {
        let changed = rows
            .iter()
            .map(|&row| comparison.change(row))
            .map(|change| change.verdict.is_change() && (change.new.median - change.base.median) * sign > 0.0);
        for region in regions::find(store, &configs, &changed.collect::<Vec<_>>(), &dims) {
            let Some(Geomean { ratio, .. }) = comparison.main().geomean(region.members.iter().map(|&at| rows[at]))
            else {
                continue;
            };
            let exceptions = region.members.len() - region.changed;
            let text = format!(
                "{}: {}, {} of {}",
                region.text(store),
                number::rough_change(ratio),
                grouped(region.changed),
                grouped(region.members.len())
            );
            let detail = if exceptions > 0 { counted(exceptions, "exception") } else { String::new() };
            items.push(Item {
                detail,
                tone: describe::tone(ratio, meaning),
                edits: region.filters(store),
                ..Item::new(text)
            });
        }
    }
    items
}

fn report(store: &Store, comparison: &Comparison, title: &str, stats: &[Stat], regions: &[Item]) -> String {
    const MOST_ROWS: usize = 30;
    let meaning = store.meaning(comparison.metric);
    let benchmarks = if comparison.labeller.dims.contains(&BENCHMARK) {
        ""
    } else {
        store.dim(BENCHMARK).label(comparison.matching.configs[comparison.rows[0]])
    };
    let stats: Vec<String> = stats
        .iter()
        .map(|stat| format!("**{}** {}", markdown::escape(&stat.value), markdown::escape(&stat.label)))
        .collect();
    let mut text = format!(
        "### {}\n\n{}\n\n",
        markdown::escape(format!("{benchmarks} {}: {title}", meaning.title).trim()),
        stats.join(" · ")
    );
    regions.iter().for_each(|region| text += &format!("- {}\n", markdown::escape(&region.text)));
    let mut rows = table::worst_first(comparison, comparison.rows.clone(), meaning);
    rows.retain(|&row| !matches!(comparison.change(row).verdict, Verdict::Same | Verdict::None));
    let cells = rows.iter().take(MOST_ROWS).map(|&row| {
        let change = comparison.change(row);
        vec![
            comparison.name(store, row),
            meaning.unit.show(change.base.median),
            meaning.unit.show(change.new.median),
            change_text(change, meaning),
            verdict_text(change, meaning),
        ]
    });
    if !rows.is_empty() {
        text += &format!(
            "\n{}",
            markdown::table(
                &[("configuration", false), ("base", true), ("new", true), ("change", true), ("verdict", false)],
                cells
            )
        );
    }
    if rows.len() > MOST_ROWS {
        text += &format!("\nThe worst {MOST_ROWS} of {} that are not the same.\n", grouped(rows.len()));
    }
    text + &format!(
        "\nMedians of repeats; threshold {}%. {}\n",
        number::significant(comparison.threshold * 100.0, 6),
        markdown::escape(&describe::direction(meaning))
    )
}
