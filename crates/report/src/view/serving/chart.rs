//! Throughput against latency: a dot for each run, and the Pareto front.

use super::runs::Runs;
use crate::{
    link::Param,
    model::{Axis, Ink, Mark, Panel, Plot, Rule, Stroke, Trace},
    present::point,
    view::{
        axes::{self, MetricAxis},
        context::Context,
    },
    wording::{label::Labeller, number::counted},
};
use benchscope_core::{
    analysis::{
        explore::MOST_SERIES,
        serving::{ServingQuestion, ServingRun},
    },
    state::Scale,
    store::{ConfigId, Store},
    text::{
        number::exact,
        words::{any_listed, words},
    },
};
use std::rc::Rc;

/// Runs of one colour.
struct RunSet {
    name: String,
    runs: Vec<ServingRun>,
}

pub fn fill(cx: &mut Context, question: &ServingQuestion, runs: &Rc<Runs>, panel: &mut Panel) {
    let (store, serving, period) = (cx.store, &runs.serving, question.selection.period);
    let x = MetricAxis::new(
        store.meaning(serving.latency),
        cx.state().chart.x_scale,
        serving.runs.iter().map(|run| run.latency),
    );
    let y = MetricAxis::new(
        store.meaning(serving.throughput),
        Scale::Linear,
        serving.runs.iter().map(|run| run.throughput),
    );
    let mark = |run: &ServingRun| Mark {
        flagged: run.failed_requests > 0.0,
        ..Mark::at(x.place(run.latency), y.place(run.throughput))
    };
    let kept = axes::thin(&serving.runs.iter().map(mark).collect::<Vec<_>>(), &x.axis.scale, &y.axis.scale);
    let sets = run_sets(store, &kept.into_iter().map(|at| serving.runs[at]).collect::<Vec<_>>());
    let dots = |(set, colour): (&RunSet, u8)| {
        Trace::measured(&set.name, Ink::Series(colour), Stroke::None, set.runs.iter().map(mark).collect())
    };
    let mut traces: Vec<Trace> = sets.iter().zip(0..).map(dots).collect();
    traces.push(Trace::guide(
        Ink::Muted,
        Stroke::Solid,
        serving.runs.iter().filter(|run| run.is_on_front).map(mark).collect(),
    ));

    let limit = question.limits.iter().find(|(metric, _)| *metric == serving.latency).map(|&(_, most)| x.place(most));
    let mut rules = Vec::from_iter(limit.map(|at| Rule { vertical: true, at, label: "limit".into() }));
    if let Some(best) = serving.best.filter(|_| !question.limits.is_empty()) {
        rules.push(Rule { vertical: false, at: y.place(best.throughput), label: "best within the limits".into() });
    }
    let plot = Plot {
        id: "serving".into(),
        x: Axis { include: Vec::from_iter(limit), ..x.axis.clone() },
        y: Axis { title: y.axis.title.clone() + runs.per_gpu(), include: vec![0.0], ..y.axis.clone() },
        traces,
        rules,
        ..Plot::default()
    };

    panel.controls.push(axes::scale_control("x scale", Param::XScale, &plot.x));
    panel.notes.extend(axes::hidden_by_log(&plot));
    panel.notes.push("The line joins the Pareto front: no other run is better in both.".into());
    let failed = serving.runs.iter().filter(|run| run.failed_requests > 0.0).count();
    if failed > 0 {
        panel.notes.push(format!("Ringed: {} with failed requests, kept off the front.", counted(failed, "run")));
    }
    let runs = runs.clone();
    panel.blocks.extend(cx.lookups.plot(plot, move |store, trace, at| {
        let run = &sets[trace].runs[at];
        let mut detail = point::detail(store, runs.name(store, run), run.point, runs.serving.throughput, period);
        detail.facts.insert(0, (store.meaning(runs.serving.latency).title.clone(), runs.latency(store, run)));
        if run.failed_requests > 0.0 {
            detail.fact("failed requests", exact(run.failed_requests));
        }
        detail
    }));
}

/// Runs are coloured by their tags, or if those are all the same by whatever else differs but the load.
fn run_sets(store: &Store, runs: &[ServingRun]) -> Vec<RunSet> {
    let configs: Vec<ConfigId> = runs.iter().map(|run| store.config_of(run.point)).collect();
    let mut labeller = Labeller::new(store, &configs, |dim| store.is_axis(dim));
    if labeller.dims.is_empty() {
        labeller =
            Labeller::new(store, &configs, |dim| any_listed("rate concurrency prompts", &words(store.dim(dim).name())));
    }
    let sets = store.group_by(&configs, labeller.dims.iter().copied()).buckets();
    if sets.count() > MOST_SERIES {
        return vec![RunSet { name: String::new(), runs: runs.to_vec() }];
    }
    let set = |members: &[u32]| RunSet {
        name: labeller.label(store, configs[members[0] as usize]),
        runs: members.iter().map(|&at| runs[at as usize]).collect(),
    };
    sets.iter().map(set).collect()
}
