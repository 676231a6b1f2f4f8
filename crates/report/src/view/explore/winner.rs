//! Where each implementation wins: the crossovers, the winner map and the dispatch table.

use super::scaling::Chart;
use crate::{
    export::{Csv, Export, summary::column_name},
    view::{
        Context,
        maps::{
            Map, {self},
        },
        model::{Action, Block, Control, Detail, Fill, Heading, Item, Panel, Row, Tile},
    },
};
use benchscope_core::{
    analysis::{
        dispatch::{
            Choice, Contest, TOLERANCE, {self},
        },
        label::Labeller,
    },
    column::Field,
    metric::Better,
    sort::{Sort, distinct},
    state::{Edit, Param},
    stats,
    store::{ConfigId, DimId, RevisionId, Store},
    text::{
        number::{counted, exact},
        words::{any_listed, words},
    },
};
use std::{collections::BTreeMap, rc::Rc};

/// The tags that have several values, where the metric has a direction.
fn tags(cx: &Context, chart: &Chart) -> Vec<DimId> {
    let is_judged = cx.store.meaning(chart.metric).better != Better::Unknown;
    let dims = cx
        .selection()
        .dims()
        .into_iter()
        .filter(|&(dim, values)| is_judged && values > 1 && matches!(cx.store.dim(dim).field, Field::Tag(_)));
    dims.map(|dim| dim.0).collect()
}

fn revision(chart: &Chart) -> Option<RevisionId> {
    chart.curves.iter().map(|curve| curve.series.revision).max()
}

pub fn control(cx: &Context, chart: &Chart) -> Option<Control> {
    let options: Vec<(String, String)> = tags(cx, chart)
        .into_iter()
        .map(|tag| (cx.store.dim(tag).field.key(), cx.store.dim(tag).name().into()))
        .collect();
    (!options.is_empty()).then(|| {
        Control::select(
            "winner map",
            Param::Winner,
            &cx.state.winner,
            [(String::new(), "none".into())].into_iter().chain(options),
        )
    })
}

/// One finding for the tag that names implementations. That one data type beats another is no news.
pub fn findings(cx: &Context, chart: &Chart) -> Option<Item> {
    const IMPLEMENTATIONS: &str = "impl implementation provider backend engine solution kernel algo algorithm lib library variant framework method";
    let store = cx.store;
    let tag = tags(cx, chart).into_iter().find(|&tag| any_listed(IMPLEMENTATIONS, &words(store.dim(tag).name())))?;
    let (dim, x) = (store.dim(tag), store.dim(chart.lines.x).name());
    let contests = dispatch::contests(&cx.selection(), &chart.lines, tag, chart.metric, revision(chart)?);
    let lines: Vec<Vec<Choice>> = contests.iter().map(|line| dispatch::thresholds(line)).collect();
    let edits = vec![Edit::set(Param::Winner, &dim.field)];
    // Where the lead changes again and again, no one crossover means much.
    if stats::median_of(lines.iter().map(|choices| choices.len() as f64)) > 4.0 {
        let wins = |code: u32| contests.iter().flatten().filter(|contest| contest.costs[0].0 == code).count();
        let best = lines.iter().flatten().map(|choice| choice.code).max_by_key(|&code| wins(code))?;
        let text = format!(
            "{} is best at {} of {}",
            dim.text(best),
            wins(best),
            counted(contests.iter().flatten().count(), "shape")
        );
        return Some(Item { detail: "The lead changes often.".into(), edits, ..Item::new(text) });
    }
    // The last crossover of a line is the one after which the winner stays.
    let mut tally = BTreeMap::<(u32, Option<(u32, u64, u64)>), usize>::new();
    for choices in &lines {
        let (last, before) = (choices[choices.len() - 1], choices.len().checked_sub(2).map(|at| choices[at]));
        *tally
            .entry((last.code, before.map(|before| (before.code, before.to.to_bits(), last.from.to_bits()))))
            .or_default() += 1;
    }
    let ((winner, crossover), count) = tally.into_iter().max_by_key(|own| own.1)?;
    let text = match crossover {
        Some((loser, from, to)) => format!(
            "{} overtakes {} between {x} = {} and {}",
            dim.text(winner),
            dim.text(loser),
            exact(f64::from_bits(from)),
            exact(f64::from_bits(to))
        ),
        None => format!("{} is best, or within 3%, at every {x}", dim.text(winner)),
    };
    let detail =
        if lines.len() > 1 { format!("In {count} of {}.", counted(lines.len(), "setting")) } else { String::new() };
    Some(Item { detail, edits, ..Item::new(text) })
}

pub fn panels(cx: &mut Context, chart: &Chart) -> Vec<Panel> {
    let store = cx.store;
    let tag =
        cx.state.winner.as_ref().and_then(|field| store.find_dim(field)).filter(|tag| tags(cx, chart).contains(tag));
    let Some((tag, revision)) = tag.zip(revision(chart)) else { return Vec::new() };
    let selection = cx.selection();
    let (y, y_control) = maps::second_axis(cx, &selection, |axis| chart.lines.moves(axis));
    let lines = dispatch::contests(&selection.without(|dim| Some(dim) == y), &chart.lines, tag, chart.metric, revision);
    let mut panel =
        Panel::new("winners", format!("Best {} by {}", store.dim(tag).name(), store.meaning(chart.metric).title), 6);
    panel.controls.extend(y_control);
    panel.buttons.push(Action::new("Close", [Edit::clear(Param::Winner)]));
    if lines.is_empty() {
        return vec![Panel {
            span: 12,
            ..panel.empty("No shape was measured with two values of this tag.", Vec::new())
        }];
    }
    vec![map(cx, panel, &lines, tag, chart.lines.x, y), table(cx, chart, lines, tag)]
}

fn map(cx: &mut Context, mut panel: Panel, lines: &[Vec<Contest>], tag: DimId, x: DimId, y: Option<DimId>) -> Panel {
    let store = cx.store;
    let map = Map::new(store, x, y, &lines.iter().flatten().map(|contest| contest.config).collect::<Vec<_>>());
    let members = map.sort(store, lines.iter().flatten().map(|contest| (contest.config, contest)));
    // For each tile: every entrant with its geomean distance from the best, best first, and the number of shapes.
    let standings = members.iter().map(|contests| {
        let codes = contests.iter().take(1).flat_map(|contest| &contest.costs).map(|own| own.0);
        let mut own: Vec<(u32, f64)> =
            codes.map(|code| (code, stats::geomean(contests.iter().map(|contest| 1.0 + contest.loss(code))))).collect();
        own.order_by_number(|own| own.1);
        (own, contests.len())
    });
    let standings: Vec<(Vec<(u32, f64)>, usize)> = standings.collect();
    let winners = distinct(standings.iter().filter_map(|own| Some(own.0.first()?.0)));
    let colour = |code: u32| winners.binary_search(&code).unwrap_or(0) as u8;
    let tiles = standings.iter().map(|(own, _)| match own[..] {
        [(code, best), (_, second), ..] => {
            let (text, detail) = (store.dim(tag).text(code).into(), format!("×{:.2}", second / best));
            Tile {
                fill: Fill::Series(colour(code), 0.25 + 0.5 * (second / best).ln()),
                text,
                detail,
                ..Tile::default()
            }
        }
        _ => Tile::default(),
    });
    let mut grid = map.grid(store, "winner-map", tiles.collect());
    grid.legend =
        winners.iter().map(|&code| (Fill::Series(colour(code), 1.0), store.dim(tag).text(code).into())).collect();
    panel.notes.push(
        "A deeper colour is a wider lead. A tile that covers several settings shows their geomean; filter to see one."
            .into(),
    );
    panel.blocks.extend(cx.grid(grid, move |store, row, column| {
        let (own, shapes) = &standings[map.tile(row, column)];
        let facts = own.iter().take(8).map(|&(code, distance)| {
            (
                store.dim(tag).text(code).into(),
                if code == own[0].0 { "best".into() } else { format!("×{:.2} the cost", distance / own[0].1) },
            )
        });
        Detail {
            title: map.title(store, row, column),
            facts: facts.chain([("over".into(), counted(*shapes, "setting"))]).collect(),
            edits: Vec::new(),
        }
    }));
    panel
}

fn table(cx: &mut Context, chart: &Chart, lines: Vec<Vec<Contest>>, tag: DimId) -> Panel {
    let store = cx.store;
    let rules: Rc<[(ConfigId, Vec<Choice>)]> =
        lines.iter().map(|line| (line[0].config, dispatch::thresholds(line))).collect();
    let labeller = Labeller::new(store, &rules.iter().map(|rule| rule.0).collect::<Vec<_>>(), |dim| {
        dim == tag || chart.lines.moves(dim)
    });
    let fixed: Vec<DimId> = cx
        .selection()
        .dims()
        .into_iter()
        .map(|dim| dim.0)
        .filter(|&dim| dim != tag && !chart.lines.moves(dim))
        .collect();
    let (x, own) = (chart.lines.x, rules.clone());
    cx.offer(Export::Dispatch, move |store| csv(store, &own, &fixed, x, tag));
    let headings = vec![Heading::text("choice by size"), Heading::number("worst loss"), Heading::text("setting")];
    let table = cx.table("dispatch", "Dispatch table", headings, rules.len(), move |store, at| {
        let (config, choices) = &rules[at];
        let parts = choices.iter().enumerate().map(|(at, choice)| {
            let bracket =
                at.checked_sub(1).map(|before| format!(" ‹{}|{}› ", exact(choices[before].to), exact(choice.from)));
            bracket.unwrap_or_default() + store.dim(tag).text(choice.code)
        });
        let loss = choices.iter().map(|choice| choice.worst_loss).fold(0.0, f64::max);
        Row::from_iter([parts.collect(), format!("{:.1}%", 100.0 * loss), labeller.name(store, *config)])
    });
    let note = format!(
        "The fewest thresholds in {} that keep each measured shape within {}% of its best. ‹a|b› brackets a crossover. Export has it as CSV.",
        store.dim(x).name(),
        TOLERANCE * 100.0
    );
    Panel { notes: vec![note], ..Panel::new("dispatch", "Dispatch table", 6).with(Block::Table(table)) }
}

fn csv(store: &Store, rules: &[(ConfigId, Vec<Choice>)], fixed: &[DimId], x: DimId, tag: DimId) -> String {
    let mut csv = Csv::default();
    fixed.iter().chain([&tag]).for_each(|&dim| csv.text(&column_name(store, &store.dim(dim).field, "worst_loss")));
    csv.texts([format!("{}_from", store.dim(x).name()).as_str(), &format!("{}_to", store.dim(x).name()), "worst_loss"]);
    csv.end_row();
    for (config, choice) in
        rules.iter().flat_map(|(config, choices)| choices.iter().map(move |choice| (config, choice)))
    {
        csv.settings(store, fixed, *config);
        csv.text(store.dim(tag).text(choice.code));
        csv.numbers([choice.from, choice.to, choice.worst_loss]);
        csv.end_row();
    }
    csv.finish()
}
