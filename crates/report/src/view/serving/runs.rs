//! The best run within the limits, and the table of all.

use crate::{
    link::{Edit, Key, Param},
    model::{Action, Block, Cell, Control, Heading, Input, Item, Panel, Row, Tone},
    present::point,
    view::context::Context,
    wording::{
        label::PointLabeller,
        number::{Show, counted},
    },
};
use benchscope_core::{
    analysis::{
        identity,
        serving::{Serving, ServingQuestion, ServingRun},
    },
    harness::vllm,
    sort::Sort,
    store::{PointId, Store},
};
use std::rc::Rc;

/// The answer on show, with the words for its runs.
pub struct Runs {
    pub serving: Serving,
    labeller: PointLabeller,
}

impl Runs {
    pub fn new(store: &Store, serving: Serving) -> Self {
        let points: Vec<PointId> = serving.runs.iter().map(|run| run.point).collect();
        Self {
            labeller: PointLabeller::new(store, &points, |dim| store.dim(dim).name() == vllm::REQUESTS_SENT),
            serving,
        }
    }

    pub fn name(&self, store: &Store, run: &ServingRun) -> String {
        self.labeller.name(store, run.point)
    }

    /// What follows a throughput or its title.
    pub fn per_gpu(&self) -> &'static str {
        if self.serving.per_gpu { " per GPU" } else { "" }
    }

    fn throughput(&self, store: &Store, run: &ServingRun) -> String {
        store.meaning(self.serving.throughput).unit.show(run.throughput) + self.per_gpu()
    }

    pub fn latency(&self, store: &Store, run: &ServingRun) -> String {
        store.meaning(self.serving.latency).unit.show(run.latency)
    }
}

pub fn limits(cx: &Context, question: &ServingQuestion, runs: &Runs) -> Panel {
    let (store, limits) = (cx.store, &cx.state().serving.limits);
    let controls = question.latencies.iter().map(|&id| store.meaning(id)).map(|meaning| {
        let limit = limits.get(&meaning.name).copied();
        Control::new(&format!("{} ≤", meaning.label()), Key::Limit(meaning.name.clone()), &limit, Input::Number)
    });
    let answer = match &runs.serving.best {
        None => Item { tone: Tone::Warning, ..Item::new("No measured run meets these limits.") },
        Some(best) => Item {
            detail: format!(
                "{} at {} {}",
                runs.throughput(store, best),
                store.meaning(question.latency).title,
                runs.latency(store, best)
            ),
            tone: Tone::Good,
            edits: point::open(store, best.point),
            ..Item::new(runs.name(store, best))
        },
    };
    let mut panel = Panel::new("limits", "Best run within your limits", 4)
        .with(Block::List(vec![answer]))
        .with(Block::Controls(controls.collect()));
    let clear: Vec<Edit> = limits.keys().map(|name| Edit::Clear(Key::Limit(name.clone()))).collect();
    panel.actions.extend((!clear.is_empty()).then(|| Action::new("Clear the limits", clear)));
    panel.notes.push("The highest measured throughput. Nothing is interpolated.".into());
    panel
}

/// Those within the limits come first, and then the highest throughput.
pub fn table(cx: &mut Context, runs: Rc<Runs>) -> Panel {
    let mut ordered = runs.serving.runs.clone();
    ordered.order_by_number(|run| -run.throughput);
    ordered.order_by_key(|run| !run.meets_limits);
    let headings = vec![
        Heading::text("run"),
        Heading::number(&cx.store.meaning(runs.serving.throughput).title),
        Heading::number(&cx.store.meaning(runs.serving.latency).title),
        Heading::text("standing"),
        Heading::text("baseline report"),
    ];
    Panel::new("runs", "Runs", 12).with(cx.table("runs", "Runs", headings, ordered.len(), move |store, at| {
        let run = &ordered[at];
        let mut grade =
            vec![Edit::text(Param::Run, &identity::point_id(store, run.point)), Edit::set(Param::Grade, &true)];
        grade.extend([Param::Tokens, Param::Gpu, Param::P95, Param::Sm].map(Edit::clear));
        let mut row = Row::from_iter([runs.name(store, run), runs.throughput(store, run), runs.latency(store, run)]);
        row.cells.extend([standing(run), Cell { edits: grade, ..Cell::from("Grade") }]);
        row
    }))
}

fn standing(run: &ServingRun) -> Cell {
    if run.failed_requests > 0.0 {
        Cell::toned(format!("{} failed", counted(run.failed_requests as usize, "request")), Tone::Bad)
    } else if run.meets_limits {
        Cell::toned(if run.is_on_front { "on the front" } else { "" }, Tone::Good)
    } else {
        Cell::toned("over a limit", Tone::Muted)
    }
}
