//! The Data view: the files, what their load left out, what each column means, and the raw measurements.

use super::{
    Context,
    model::{Action, Block, Cell, Control, Heading, Input, Item, Page, Panel, Row, Tone},
    repeats,
};
use benchscope_core::{
    column::Role,
    metric::Better,
    roles::Assignment,
    state::{Edit, Key, Param, Value},
    store::{
        BENCHMARK, Combine, File, PointId, {self},
    },
    text::{
        number::{counted, file_size, grouped},
        words,
    },
};

pub fn build(cx: &mut Context, page: &mut Page) {
    page.panels = vec![files(cx), report(cx), columns(cx), metrics(cx)];
    page.panels.extend(benchmarks(cx));
    page.panels.push(measurements(cx));
}

fn files(cx: &Context) -> Panel {
    let store = cx.store;
    let describe = |file: &File| {
        let revision =
            file.revision.as_ref().map(|name| format!(" · revision “{name}”, from its name")).unwrap_or_default();
        let rows = counted(file.table.rows(), if file.table.by_entry { "record" } else { "row" });
        let detail = format!("{} · {} · {rows}{revision}", store.plans[file.plan].format, file_size(file.table.size));
        (file.table.hash, Item { detail, ..Item::new(&file.table.name) })
    };
    let mut panel = Panel::new("files", "Files", 6).with(Block::Files(store.files.iter().map(describe).collect()));
    if store.files.len() > 1 {
        let options = [
            (Combine::Auto, "by their names and contents"),
            (Combine::Revisions, "as revisions"),
            (Combine::Repeats, "as repeats"),
            (Combine::Benchmarks, "as separate benchmarks"),
        ];
        panel.controls.push(Control::select(
            "Combine",
            Key::Combine,
            &cx.state.reading.combine,
            options.map(|(choice, label)| (choice.text(), label.into())),
        ));
    }
    let benchmarks = store.benchmarks.iter().filter(|benchmark| !benchmark.configs.is_empty()).count();
    let order =
        if store.revisions.len() > 1 { format!(", ordered {}", store.order_rule.describe()) } else { String::new() };
    panel.notes.push(format!(
        "Read as {} in {}{order}.",
        counted(benchmarks, "benchmark"),
        counted(store.revisions.len(), "revision")
    ));
    panel
}

fn report(cx: &Context) -> Panel {
    const MOST_ITEMS: usize = 200;
    let mut items = Vec::new();
    for file in &cx.store.files {
        for (problems, noun, outcome) in [(&file.skipped, "line", "skipped"), (&file.bad_cells, "cell", "left empty")] {
            items.extend(problems.0.iter().map(|problem| {
                let others: Vec<String> = problem
                    .lines
                    .iter()
                    .skip(1)
                    .map(ToString::to_string)
                    .chain((problem.count > problem.lines.len()).then(|| "more".into()))
                    .collect();
                let others =
                    if others.is_empty() { String::new() } else { format!(", also at {}", words::list(&others)) };
                let detail = format!("{} {outcome}{others}", counted(problem.count, noun));
                Item {
                    detail,
                    tone: Tone::Warning,
                    ..Item::new(format!("{}: {}", file.table.place(problem.lines[0]), problem.cause))
                }
            }));
        }
        for (count, noun, what) in [
            (file.failed, "run", "failed or skipped, and never counted as zero"),
            (file.non_finite, "value", "NaN or infinite, and set aside"),
        ] {
            items.extend(
                (count > 0).then(|| Item::new(format!("{}: {} {what}", file.table.name, counted(count, noun)))),
            );
        }
    }
    let mut panel = Panel::new("report", "Load report", 6);
    panel
        .notes
        .extend((items.len() > MOST_ITEMS).then(|| format!("{MOST_ITEMS} of {} entries shown.", grouped(items.len()))));
    items.truncate(MOST_ITEMS);
    if items.is_empty() { panel.empty("Every line was read.", Vec::new()) } else { panel.with(Block::List(items)) }
}

fn control_cell(control: Control) -> Cell {
    Cell { control: Some(control), ..Cell::default() }
}

fn columns(cx: &mut Context) -> Panel {
    let store = cx.store;
    let places: Vec<(usize, usize)> = store
        .plans
        .iter()
        .enumerate()
        .flat_map(|(plan, own)| (0..own.columns.len()).map(move |at| (plan, at)))
        .collect();
    let several = store.plans.len() > 1;
    let mut headings = Vec::from(["column", "role", "reason"].map(Heading::text));
    headings.extend([Heading::number("missing"), Heading::text("values")]);
    headings.extend(several.then(|| Heading::text("in")));
    let table = cx.table("columns", "Columns", headings, places.len(), move |store, at| {
        let (plan, column) = (&store.plans[places[at].0], &store.plans[places[at].0].columns[places[at].1]);
        let tables = || plan.tables.iter().map(|&file| &store.files[file].table);
        let missing = tables().map(|table| table.rows()).sum::<usize>() - column.cells();
        let first = tables().find_map(|table| table.columns.iter().find(|own| own.name == column.column));
        let firsts = first
            .into_iter()
            .flat_map(|own| own.runs().flatten().take(4).filter_map(|row| own.cell(row)))
            .map(|cell| cell.text().into_owned());
        let samples: Vec<String> =
            column.values().map_or_else(|| firsts.collect(), |values| values.iter().take(6).cloned().collect());
        let mut row = Row::from_iter([
            Cell::from(&column.column),
            role_cell(column),
            Cell::toned(&column.reason, Tone::Muted),
            grouped(missing).into(),
            words::shorten(&samples.join(", "), 44).into(),
        ]);
        row.cells.extend(
            several.then(|| words::list(&tables().map(|table| table.name.as_str()).take(3).collect::<Vec<_>>()).into()),
        );
        row
    });
    let mut panel = Panel::new("columns", "Columns", 12).with(Block::Table(table));
    let resets: Vec<Edit> =
        cx.state.reading.roles.keys().map(|column| Edit::Clear(Key::Role(column.clone()))).collect();
    panel.actions.extend((!resets.is_empty()).then(|| Action::new("Reset roles", resets)));
    panel
}

fn role_cell(column: &Assignment) -> Cell {
    let roles = Role::CHOICES.into_iter().chain((!Role::CHOICES.contains(&column.role)).then_some(column.role));
    let options = roles.map(|role| (role.text(), role.text().replace('-', " ")));
    control_cell(Control::select(
        &format!("Role of {}", column.column),
        Key::Role(column.column.clone()),
        &column.role,
        options,
    ))
}

fn metrics(cx: &mut Context) -> Panel {
    let store = cx.store;
    let formulas = cx.state.reading.formulas.clone();
    let headings = Vec::from(["metric", "shown as", "unit", "better", "remark"].map(Heading::text));
    let table = cx.table("metrics", "Metrics", headings, store.metrics.len(), move |store, at| {
        let meaning = &store.metrics[at].meaning;
        let name = &meaning.name;
        let unit = Control::new(&format!("Unit of {name}"), Key::Unit(name.clone()), &meaning.unit.symbol, Input::Text);
        let directions = [Better::Lower, Better::Higher, Better::Unknown].map(|better| (better.text(), better.text()));
        let better =
            Control::select(&format!("Direction of {name}"), Key::Better(name.clone()), &meaning.better, directions);
        let remark = match formulas.get(name) {
            Some(formula) => control_cell(Control::new(
                &format!("Formula of {name}"),
                Key::Formula(name.clone()),
                formula,
                Input::Text,
            )),
            None if meaning.hidden => Cell::toned("hidden by default", Tone::Muted),
            None => Cell::toned(if meaning.bookkeeping { "bookkeeping; gets no verdict" } else { "" }, Tone::Muted),
        };
        Row::from_iter([name.into(), meaning.label().into(), control_cell(unit), control_cell(better), remark])
    });
    let mut panel = Panel::new("metrics", "Metrics", 12).with(Block::Table(table)).with(formula_form(cx));
    if store.metrics.iter().any(|metric| metric.meaning.hidden) {
        panel.controls.push(Control::new("Show hidden metrics", Param::Hidden, &cx.state.hidden, Input::Check));
    }
    panel
}

pub fn formula_form(cx: &Context) -> Block {
    let selection = cx.selection();
    let axes = selection.axes().into_iter().map(|(axis, _)| cx.store.dim(axis).name());
    let metrics = selection.metrics(true).into_iter().map(|id| cx.store.meaning(id).name.as_str());
    Block::Formula(axes.chain(metrics).take(40).map(store::variable).collect::<Vec<_>>().join(", "))
}

fn benchmarks(cx: &mut Context) -> Option<Panel> {
    let store = cx.store;
    let present: Vec<usize> =
        (0..store.benchmarks.len()).filter(|&code| !store.benchmarks[code].configs.is_empty()).collect();
    let merges = cx.state.reading.merges.clone();
    if present.len() < 2 && merges.is_empty() {
        return None;
    }
    let headings = vec![Heading::text("benchmark"), Heading::number("configurations"), Heading::text("merge into")];
    let table = cx.table("benchmarks", "Benchmarks", headings, present.len(), move |store, at| {
        /// Past this many, a list of choices in every row would cost more than typing a name.
        const MOST_CHOICES: usize = 100;
        let names = &store.dim(BENCHMARK).labels;
        let name = &names[present[at]];
        let others =
            present.iter().filter(|&&code| code != present[at]).map(|&code| (names[code].clone(), names[code].clone()));
        let input = if present.len() > MOST_CHOICES {
            Input::Text
        } else {
            Input::Select([(String::new(), "—".into())].into_iter().chain(others).collect())
        };
        let merge = Control::new(&format!("Merge {name} into"), Key::Merge(name.clone()), &String::new(), input);
        Row::from_iter([name.into(), grouped(store.benchmarks[present[at]].configs.len()).into(), control_cell(merge)])
    });
    let chips = merges
        .iter()
        .map(|(old, new)| Action::new(format!("{old} → {new}"), [Edit::Clear(Key::Merge(old.clone()))]))
        .collect();
    Some(Panel {
        chips,
        chips_label: "merged".into(),
        ..Panel::new("benchmarks", "Benchmarks", 12).with(Block::Table(table))
    })
}

fn measurements(cx: &mut Context) -> Panel {
    let (store, selection) = (cx.store, cx.selection());
    let (period, mut total) = (selection.period, 0);
    let starts = selection.points().map(|point| {
        let count = store.runs(point, period).count();
        total += count;
        (total - count, point)
    });
    let starts: Vec<(usize, PointId)> = starts.collect();
    let dims = selection.dims().into_iter().map(|dim| dim.0).collect();
    let table = repeats::table(
        cx,
        "measurements",
        "Raw measurements",
        dims,
        selection.metrics(true),
        total,
        move |store, at| {
            let (start, point) = starts[starts.partition_point(|start| start.0 <= at) - 1];
            (point, store.runs(point, period).nth(at - start).unwrap_or_default())
        },
    );
    Panel::new("measurements", format!("Raw measurements ({})", grouped(total)), 12).with(Block::Table(table))
}
