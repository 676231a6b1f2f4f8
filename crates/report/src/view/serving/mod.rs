//! The Serving view: which setting is fastest under my latency limit?

mod report;

use super::{
    Context,
    axes::{
        MetricAxis, {self},
    },
    describe,
    explore::reset_filters,
    model::{
        Action, Axis, Block, Cell, Control, Heading, Ink, Input, Item, Mark, Page, Panel, Plot, Row, Rule, Stroke,
        Tone, Trace,
    },
};
use benchscope_core::{
    analysis::{
        filter::Selection,
        label::{
            Labeller, {self},
        },
        lines::group_by,
        scaling::MOST_SERIES,
        serving::{
            Run, {self},
        },
    },
    sort::Sort,
    state::{Edit, Key, Param},
    store::{ConfigId, MetricId, Store},
    text::{
        number::{counted, exact},
        words::{any_listed, words},
    },
};
use std::rc::Rc;

struct Runs {
    all: Vec<Run>,
    latency: MetricId,
    throughput: MetricId,
    per_gpu: bool,
    labeller: Labeller,
    has_revisions: bool,
}

impl Runs {
    fn name(&self, store: &Store, run: &Run) -> String {
        let revision = if self.has_revisions {
            format!(" · {}", store.revision(store.revision_of(run.point)).short)
        } else {
            String::new()
        };
        self.labeller.name(store, store.config_of(run.point)) + &revision
    }

    fn figures(&self, store: &Store, run: &Run) -> [String; 2] {
        [
            store.meaning(self.throughput).unit.show(run.throughput) + if self.per_gpu { " per GPU" } else { "" },
            store.meaning(self.latency).unit.show(run.latency),
        ]
    }
}

/// The latencies of a request, as opposed to any other time.
fn latencies(selection: &Selection, with_hidden: bool) -> Vec<MetricId> {
    let store = selection.store;
    let mut metrics = selection.metrics(with_hidden);
    metrics.retain(|&id| {
        store.meaning(id).unit.is_time()
            && !store.meaning(id).bookkeeping
            && any_listed("ttft tpot itl e2e e2el p50 p90 p95 p99", &words(&store.meaning(id).name))
    });
    metrics
}

pub fn build(cx: &mut Context, page: &mut Page) {
    let (store, selection) = (cx.store, cx.selection());
    let times = latencies(&selection, cx.state.hidden);
    let rates: Vec<MetricId> =
        selection.metrics(cx.state.hidden).into_iter().filter(|&id| store.meaning(id).unit.is_rate()).collect();
    let names = (cx.state.latency.clone(), cx.state.throughput.clone());
    let mut choose = |name: Option<String>, among: &[MetricId], usual: &[&str]| {
        let usual = usual.iter().filter_map(|name| store.find_metric(name)).find(|id| among.contains(id));
        cx.named("metric", name, |name| store.find_metric(name)).or(usual).or(among.first().copied())
    };
    let chosen = choose(names.0, &times, &["p99_ttft_ms", "median_ttft_ms"]).zip(choose(
        names.1,
        &rates,
        &["output_throughput"],
    ));
    let Some((latency, throughput)) = chosen else {
        let why = "Serving needs a throughput and a request latency, such as the output_throughput and median_ttft_ms that vLLM and SGLang write.";
        return page.panels.extend([
            Panel::new("serving", "Throughput against latency", 12).empty(why, Vec::new()),
            report::panel(cx, None, None),
        ]);
    };
    let knows_gpus = selection.points().take(1000).any(|point| serving::gpu_count(store, point).is_some());
    let per_gpu = cx.state.per_gpu && knows_gpus;
    let all = serving::runs(&selection, latency, throughput, per_gpu);
    let labeller = Labeller::new(store, &all.iter().map(|run| store.config_of(run.point)).collect::<Vec<_>>(), |dim| {
        store.dim(dim).name() == "num_prompts"
    });
    let has_revisions = all.iter().any(|run| store.revision_of(run.point) != store.revision_of(all[0].point));
    let runs = Rc::new(Runs { all, latency, throughput, per_gpu, labeller, has_revisions });

    let option = |id: &MetricId| (store.meaning(*id).name.clone(), store.meaning(*id).label());
    let mut panel = Panel { chips: cx.filter_chips(), ..Panel::new("serving", "Throughput against latency", 8) };
    panel.controls = vec![
        Control::select("throughput", Param::Throughput, &option(&throughput).0, rates.iter().map(option)),
        Control::select("latency", Param::Latency, &option(&latency).0, times.iter().map(option)),
    ];
    panel.controls.extend(knows_gpus.then(|| Control::new("per GPU", Param::PerGpu, &per_gpu, Input::Check)));
    if runs.all.is_empty() {
        return page.panels.push(Panel {
            span: 12,
            ..panel.empty("No run with both metrics matches the filters.", vec![reset_filters()])
        });
    }
    let limits: Vec<(MetricId, f64)> = cx
        .state
        .limits
        .clone()
        .into_iter()
        .filter_map(|(name, most)| Some((cx.named("metric", Some(name), |name| store.find_metric(name))?, most)))
        .collect();
    let within: Vec<bool> = runs.all.iter().map(|run| serving::meets(&selection, run, &limits)).collect();
    let best = runs
        .all
        .iter()
        .zip(&within)
        .rev()
        .filter(|own| *own.1)
        .map(|own| *own.0)
        .max_by(|a, b| a.throughput.total_cmp(&b.throughput));
    page.panels.push(chart(cx, panel, &runs, best));
    page.panels.push(limit_panel(cx, &runs, &times, best));
    page.panels.push(table(cx, &runs, within));
    page.panels.push(report::panel(cx, best.map(|run| run.point), Some(throughput)));
}

fn chart(cx: &mut Context, mut panel: Panel, runs: &Rc<Runs>, best: Option<Run>) -> Panel {
    let (store, period) = (cx.store, cx.selection().period);
    let x = MetricAxis::new(store.meaning(runs.latency), cx.state.x_scale, runs.all.iter().map(|run| run.latency));
    let y = MetricAxis::new(
        store.meaning(runs.throughput),
        benchscope_core::state::Scale::Linear,
        runs.all.iter().map(|run| run.throughput),
    );
    let mark = |run: &Run| Mark {
        flagged: run.failed_requests > 0.0,
        ..Mark::at(x.place(run.latency), y.place(run.throughput))
    };
    let kept: Vec<Run> = axes::thin(&runs.all.iter().map(mark).collect::<Vec<_>>(), &x.axis.scale, &y.axis.scale)
        .into_iter()
        .map(|at| runs.all[at])
        .collect();
    let configs: Vec<ConfigId> = kept.iter().map(|run| store.config_of(run.point)).collect();
    // Runs are coloured by their tags, or if those are all the same by whatever else differs but the load.
    let mut labeller = Labeller::new(store, &configs, |dim| store.dim(dim).field.is_axis());
    if labeller.dims.is_empty() {
        labeller =
            Labeller::new(store, &configs, |dim| any_listed("rate concurrency prompts", &words(store.dim(dim).name())));
    }
    let mut sets = group_by(store, &configs, labeller.dims.iter().copied());
    if sets.count() > MOST_SERIES {
        (sets, labeller) = (group_by(store, &configs, []), Labeller::default());
    }
    let sets: Vec<Vec<Run>> =
        sets.buckets().iter().map(|set| set.iter().map(|&at| kept[at as usize]).collect()).collect();
    let traces = sets.iter().zip(0..).map(|(set, colour)| {
        Trace::measured(
            labeller.label(store, store.config_of(set[0].point)),
            Ink::Series(colour),
            Stroke::None,
            set.iter().map(mark).collect(),
        )
    });
    let front =
        Trace::guide(Ink::Muted, Stroke::Solid, runs.all.iter().filter(|run| run.is_on_front).map(mark).collect());
    let limit = cx.state.limits.get(&store.meaning(runs.latency).name).map(|&most| Rule {
        vertical: true,
        at: x.place(most),
        label: "limit".into(),
    });
    let rules: Vec<Rule> = limit
        .into_iter()
        .chain(best.filter(|_| !cx.state.limits.is_empty()).map(|run| Rule {
            vertical: false,
            at: mark(&run).y,
            label: "best within the limits".into(),
        }))
        .collect();
    let title = y.axis.title.clone() + if runs.per_gpu { " per GPU" } else { "" };
    let x_axis =
        Axis { include: rules.iter().filter(|rule| rule.vertical).map(|rule| rule.at).collect(), ..x.axis.clone() };
    let plot = Plot {
        id: "serving".into(),
        x: x_axis,
        y: Axis { title, include: vec![0.0], ..y.axis.clone() },
        traces: traces.chain([front]).collect(),
        rules,
        ..Plot::default()
    };
    panel.controls.push(axes::scale_control("x scale", Param::XScale, &plot.x));
    panel.notes.extend(axes::hidden_by_log(&plot));
    panel.notes.push("The line joins the Pareto front: no other run is better in both.".into());
    let failed = runs.all.iter().filter(|run| run.failed_requests > 0.0).count();
    panel.notes.extend(
        (failed > 0).then(|| format!("Ringed: {} with failed requests, kept off the front.", counted(failed, "run"))),
    );
    let runs = runs.clone();
    panel.blocks.extend(cx.plot(plot, move |store, trace, at| {
        let run = &sets[trace][at];
        let mut detail = describe::point(store, runs.name(store, run), run.point, runs.throughput, period);
        detail.facts.insert(0, (store.meaning(runs.latency).title.clone(), runs.figures(store, run)[1].clone()));
        detail
            .facts
            .extend((run.failed_requests > 0.0).then(|| ("failed requests".into(), exact(run.failed_requests))));
        detail
    }));
    panel
}

fn limit_panel(cx: &Context, runs: &Runs, times: &[MetricId], best: Option<Run>) -> Panel {
    let store = cx.store;
    let controls = times.iter().map(|&id| store.meaning(id)).map(|meaning| {
        Control::new(
            &format!("{} ≤", meaning.label()),
            Key::Limit(meaning.name.clone()),
            &cx.state.limits.get(&meaning.name).copied(),
            Input::Number,
        )
    });
    let answer = best.map_or(Item { tone: Tone::Warning, ..Item::new("No measured run meets these limits.") }, |run| {
        let [throughput, latency] = runs.figures(store, &run);
        let detail = format!("{throughput} at {} {latency}", store.meaning(runs.latency).title);
        Item {
            detail,
            tone: Tone::Good,
            edits: describe::open_point(store, run.point),
            ..Item::new(runs.name(store, &run))
        }
    });
    let mut panel = Panel::new("limits", "Best run within your limits", 4)
        .with(Block::List(vec![answer]))
        .with(Block::Controls(controls.collect()));
    let clear: Vec<Edit> = cx.state.limits.keys().map(|name| Edit::Clear(Key::Limit(name.clone()))).collect();
    panel.actions.extend((!clear.is_empty()).then(|| Action::new("Clear the limits", clear)));
    panel.notes.push("The highest measured throughput. Nothing is interpolated.".into());
    panel
}

fn table(cx: &mut Context, runs: &Rc<Runs>, within: Vec<bool>) -> Panel {
    let store = cx.store;
    let mut order: Vec<usize> = (0..runs.all.len()).collect();
    order.order_by_number(|&at| -runs.all[at].throughput);
    order.order_by_key(|&at| !within[at]);
    let headings = vec![
        Heading::text("run"),
        Heading::number(&store.meaning(runs.throughput).title),
        Heading::number(&store.meaning(runs.latency).title),
        Heading::text("standing"),
        Heading::text("baseline report"),
    ];
    let runs = runs.clone();
    let table = cx.table("runs", "Runs", headings, order.len(), move |store, at| {
        let run = &runs.all[order[at]];
        let standing = match (within[order[at]], run.is_on_front) {
            _ if run.failed_requests > 0.0 => {
                Cell::toned(format!("{} failed", counted(run.failed_requests as usize, "request")), Tone::Bad)
            }
            (false, _) => Cell::toned("over a limit", Tone::Muted),
            (true, on_front) => Cell::toned(if on_front { "on the front" } else { "" }, Tone::Good),
        };
        let grade = [Edit::text(Param::Run, &label::point_id(store, run.point)), Edit::set(Param::Grade, &true)]
            .into_iter()
            .chain([Param::Tokens, Param::Gpu, Param::P95, Param::Sm].map(Edit::clear));
        let [throughput, latency] = runs.figures(store, run);
        Row::from_iter([
            runs.name(store, run).into(),
            throughput.into(),
            latency.into(),
            standing,
            Cell { edits: grade.collect(), ..Cell::from("Grade") },
        ])
    });
    Panel::new("runs", "Runs", 12).with(Block::Table(table))
}
