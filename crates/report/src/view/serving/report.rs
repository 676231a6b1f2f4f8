//! The baseline report, for a chosen run or for typed figures, as a panel and as text.

use crate::view::{
    Context, describe,
    model::{Action, Block, Cell, Control, Heading, Input, Panel, Row, Stat, Tone},
};
use benchscope_core::{
    analysis::{
        label,
        serving::{
            baseline::{Baselines, Figures, OWN_P95, OWN_TOKENS, Report},
            {self},
        },
    },
    column::Field,
    metric::Unit,
    state::{Edit, Key, Param},
    store::{MetricId, Period, PointId, Store},
    text::{
        number::significant,
        words::{any_listed, words},
    },
};
use std::cmp::Ordering;

/// What a run says of itself. Baselines are for one GPU, so the tokens are for one where the count is known.
fn of_run(store: &Store, point: PointId, throughput: Option<MetricId>) -> Figures {
    let median = |metric: MetricId, unit: &str| {
        let (own, wanted) = (&store.meaning(metric).unit, Unit::parse(unit));
        Some(own.convert(store.median(point, metric, Period::ALL, &mut Vec::new()), &wanted))
            .filter(|value| own.converts_to(&wanted) && !value.is_nan())
    };
    let named = |first: &str, second: &str, unit: &str| {
        let mut metrics = store
            .metric_ids()
            .filter(|&id| [first, second].iter().all(|list| any_listed(list, &words(&store.meaning(id).name))));
        metrics.find_map(|id| median(id, unit))
    };
    let tokens = throughput
        .and_then(|metric| median(metric, "tok/s"))
        .map(|tokens| tokens / serving::gpu_count(store, point).unwrap_or(1.0));
    Figures {
        gpu: store
            .find_dim(&Field::Hardware)
            .map(|dim| store.dim(dim).label(store.config_of(point)).into())
            .unwrap_or_default(),
        tokens: tokens.unwrap_or(f64::NAN),
        sm: named("sm", "util utilization utilisation", "%")
            .or_else(|| named("sm", "util utilization utilisation", "")),
        p95: named("p95", "e2e e2el latency", "ms"),
        ..Figures::default()
    }
}

pub fn panel(cx: &mut Context, best: Option<PointId>, throughput: Option<MetricId>) -> Panel {
    let (store, mut baselines) = (cx.store, Baselines::new(&cx.state.references));
    let mut panel = Panel::new("baseline", "Baseline report", 12);
    if !cx.state.grade {
        return panel.empty(
            format!(
                "Grade a run, or figures that you type, against built-in baselines or one of your own runs. {}",
                baselines.caveat
            ),
            vec![Action::new("Open the report", [Edit::set(Param::Grade, &true)])],
        );
    }
    let id = cx.state.run.clone();
    let run = cx.named("run", id, |id| label::find_point(store, id)).or(best);
    let (own, state) = (
        run.map_or(Figures { tokens: f64::NAN, ..Figures::default() }, |run| of_run(store, run, throughput)),
        &cx.state,
    );
    let figures = Figures {
        gpu: state.gpu.clone().unwrap_or(own.gpu),
        class: state.gpu_class.clone(),
        tokens: state.tokens.unwrap_or(own.tokens),
        sm: state.sm.or(own.sm),
        sm_reference: state.sm_reference,
        p95: state.p95.or(own.p95),
    };
    let rounded =
        |value: Option<f64>| value.filter(|value| !value.is_nan()).map(|value| (value * 100.0).round() / 100.0);
    let classes = [(String::new(), "from the name".into())]
        .into_iter()
        .chain(baselines.classes.iter().map(|class| (class.name.clone(), class.label.clone())));
    panel.blocks.push(Block::Controls(vec![
        Control::new("GPU", Param::Gpu, &figures.gpu, Input::Text),
        Control::select("class", Param::GpuClass, &figures.class, classes),
        Control::new("tokens/s on one GPU", Param::Tokens, &rounded(Some(figures.tokens)), Input::Number),
        Control::new("SM %", Param::Sm, &rounded(figures.sm), Input::Number),
        Control::new("nvidia-smi SM %", Param::SmReference, &figures.sm_reference, Input::Number),
        Control::new("p95 ms", Param::P95, &rounded(figures.p95), Input::Number),
    ]));
    panel.buttons.push(Action::new("Close", [Edit::clear(Param::Grade)]));
    let reference = |key: &str| Key::Reference(key.into());
    panel.chips.extend(baselines.own.as_ref().map(|own| {
        Action::new(
            format!("your baseline: {} tok/s", significant(own.tokens, 5)),
            [OWN_TOKENS, OWN_P95].map(|key| Edit::Clear(reference(key))),
        )
    }));
    if let Some(run) = run.filter(|_| state.tokens.is_none()) {
        panel.notes.push(format!(
            "Figures of the run {}.",
            describe::settings(store, store.config_of(run))
                .map(|(name, value)| format!("{name}={value}"))
                .collect::<Vec<_>>()
                .join(" · ")
        ));
    }
    panel.notes.push(baselines.caveat.clone());
    match baselines.report(&figures) {
        _ if figures.tokens.is_nan() => panel = panel.empty("Type the tokens a second to get a report.", Vec::new()),
        Err(cause) => panel = panel.empty(cause, Vec::new()),
        Ok(report) => {
            let p95 = figures.p95.map_or(Edit::Clear(reference(OWN_P95)), |p95| Edit::set(reference(OWN_P95), &p95));
            panel.actions.push(Action::new(
                "Make these figures the baseline",
                [Edit::set(reference(OWN_TOKENS), &figures.tokens), p95],
            ));
            panel
                .blocks
                .extend([Block::Stats(stats(&report)), Block::Text(text(&report, &figures, &baselines.caveat))]);
        }
    }
    let editable: Vec<(String, f64)> = baselines.figures().map(|(key, figure)| (key, *figure)).collect();
    let table = cx.folded_table(
        "baselines",
        "Edit the built-in baselines",
        vec![Heading::text("figure"), Heading::number("value")],
        editable.len(),
        move |_, at| {
            let (key, value) = &editable[at];
            let name = key
                .replace(".tokens", ", tok/s on an A10")
                .replace(".p95", ", p95 ms")
                .replace(".low", ", least tok/s expected")
                .replace(".high", ", most tok/s expected");
            Row::from_iter([
                Cell::from(&name),
                Cell {
                    control: Some(Control::new(&name, Key::Reference(key.clone()), value, Input::Number)),
                    ..Cell::default()
                },
            ])
        },
    );
    panel.with(table)
}

fn standing(report: &Report) -> Option<String> {
    let (class, standing) = report.class.as_ref().zip(report.standing)?;
    let word = if standing == Ordering::Less {
        "below"
    } else if standing == Ordering::Equal {
        "within"
    } else {
        "above"
    };
    Some(format!("{word} the expected {} to {} tok/s", significant(class.low, 6), significant(class.high, 6)))
}

fn stats(report: &Report) -> Vec<Stat> {
    let grade = match report.grade {
        Some((letter, word)) => Stat::new(
            letter,
            format!("{word}, against {}", report.against[0].server.name),
            if letter <= 'B' { Tone::Good } else { Tone::Bad },
        ),
        None => Stat::new("No grade", "the GPU is unknown: choose a class, or set your own baseline", Tone::Warning),
    };
    let class = report.class.as_ref().zip(standing(report)).map(|(class, standing)| {
        Stat::new(format!("{}{}", if report.is_approximate { "≈ " } else { "" }, class.label), standing, Tone::Plain)
    });
    let against = report.against.iter().map(|own| {
        Stat::new(
            format!("{:.1}%", own.percent),
            format!("of {} ({:+.1} tok/s)", own.server.name, own.difference),
            Tone::Plain,
        )
    });
    [grade]
        .into_iter()
        .chain(class)
        .chain(against)
        .chain(report.sm_health.map(|health| Stat::new(health, "SM health", Tone::Plain)))
        .collect()
}

fn text(report: &Report, figures: &Figures, caveat: &str) -> String {
    let class = report.class.as_ref().map_or("unknown".into(), |class| {
        format!("{}{}", class.label, if report.is_approximate { ", approximate" } else { "" })
    });
    let milliseconds = |p95: f64| if p95.is_nan() { "not given".into() } else { format!("{} ms", significant(p95, 5)) };
    let mut lines = vec![
        format!("GPU: {} (class {class})", if figures.gpu.is_empty() { "not given" } else { &figures.gpu }),
        format!(
            "Throughput: {} tok/s{}",
            significant(figures.tokens, 5),
            standing(report).map(|standing| format!(", {standing}")).unwrap_or_default()
        ),
        format!("Grade: {}", report.grade.map_or("none".into(), |(letter, word)| format!("{letter} ({word})"))),
        format!(
            "SM utilisation: {}",
            figures
                .sm
                .zip(report.sm_health)
                .map_or("not given".into(), |(sm, health)| format!("{}% ({health})", significant(sm, 4)))
        ),
        format!("p95 latency: {}", milliseconds(figures.p95.unwrap_or(f64::NAN))),
    ];
    lines.extend(report.against.iter().map(|own| {
        format!(
            "Against {}: {:.1}% of {} tok/s ({:+.1}); its p95 is {}",
            own.server.name,
            own.percent,
            significant(own.server.tokens, 5),
            own.difference,
            milliseconds(own.server.p95)
        )
    }));
    lines.extend(report.suggestions.iter().map(|suggestion| format!("Suggestion: {suggestion}")));
    let count = |wanted: Option<bool>| report.checks.iter().filter(|check| check.1 == wanted).count();
    lines.push(format!(
        "Validation: {} passed, {} failed, {} not evaluated",
        count(Some(true)),
        count(Some(false)),
        count(None)
    ));
    lines.extend(report.checks.iter().map(|(id, result, what)| {
        format!("  {id} {}: {what}", result.map_or("not evaluated", |passed| if passed { "passed" } else { "failed" }))
    }));
    lines.push(format!("Built-in baselines: {caveat}"));
    lines.join("\n")
}
