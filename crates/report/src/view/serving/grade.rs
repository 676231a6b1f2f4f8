//! The panel of the baseline report, for a chosen run or for typed figures.

use super::grade_text::{self, grade_word, health_word, server_name, standing};
use crate::{
    link::{Edit, Key, Param},
    model::{Action, Block, Cell, Control, Heading, Input, Panel, Row, Stat, Tone},
    view::context::Context,
    wording::{label, number::significant},
};
use benchscope_core::analysis::serving::{
    Against, Baselines, FigureKind, Grade, GradeQuestion, Grading, OWN_P95, OWN_TOKENS, Problem, Serving,
};

fn reference(key: &str) -> Key {
    Key::Reference(key.into())
}

pub fn panel(cx: &mut Context, serving: Option<&Serving>) -> Panel {
    let store = cx.store;
    let mut panel = Panel::new("baseline", "Baseline report", 12);
    if !cx.state().serving.grade {
        let caveat = Baselines::new(&cx.state().serving.references).caveat;
        let offer = format!(
            "Grade a run, or figures that you type, against built-in baselines or one of your own runs. {caveat}"
        );
        return panel.empty(offer, vec![Action::new("Open the report", [Edit::set(Param::Grade, &true)])]);
    }
    let question = GradeQuestion::settle(store, &cx.inquiry.state.serving, serving, &mut cx.inquiry.absences);
    let GradeQuestion { run, figures, baselines } = &question;
    panel.blocks.push(Block::Controls(figure_controls(&question)));
    panel.buttons.push(Action::new("Close", [Edit::clear(Param::Grade)]));
    if let Some(users) = &baselines.users {
        let label = format!("your baseline: {} tok/s", significant(users.tokens, 5));
        panel.chips.push(Action::new(label, [OWN_TOKENS, OWN_P95].map(|key| Edit::Clear(reference(key)))));
    }
    if let Some(run) = run.filter(|_| cx.state().serving.typed.tokens.is_none()) {
        panel.notes.push(format!("Figures of the run {}.", label::all_settings(store, store.config_of(run))));
    }
    panel.notes.push(baselines.caveat.clone());
    match question.answer() {
        Err(Problem::NoTokens) => panel = panel.empty("Type the tokens a second to get a report.", Vec::new()),
        Err(Problem::SmOutOfRange) => panel = panel.empty("SM utilisation must be between 0 and 100%.", Vec::new()),
        Ok(grading) => {
            let p95 = figures.p95.map_or(Edit::Clear(reference(OWN_P95)), |p95| Edit::set(reference(OWN_P95), &p95));
            panel.actions.push(Action::new(
                "Make these figures the baseline",
                [Edit::set(reference(OWN_TOKENS), &grading.tokens), p95],
            ));
            panel.blocks.extend([Block::Stats(stats(&grading)), Block::Text(grade_text::report(&question, &grading))]);
        }
    }
    panel.with(baseline_table(cx, baselines))
}

fn figure_controls(GradeQuestion { figures, baselines, .. }: &GradeQuestion) -> Vec<Control> {
    let rounded = |value: Option<f64>| value.map(|value| (value * 100.0).round() / 100.0);
    let classes = baselines.classes.iter().map(|class| (class.name.clone(), class.label.clone()));
    vec![
        Control::new("GPU", Param::Gpu, &figures.gpu, Input::Text),
        Control::select(
            "class",
            Param::GpuClass,
            &figures.class,
            [(String::new(), "from the name".into())].into_iter().chain(classes),
        ),
        Control::new("tokens/s on one GPU", Param::Tokens, &rounded(figures.tokens), Input::Number),
        Control::new("SM %", Param::Sm, &rounded(figures.sm), Input::Number),
        Control::new("nvidia-smi SM %", Param::SmReference, &figures.sm_reference, Input::Number),
        Control::new("p95 ms", Param::P95, &rounded(figures.p95), Input::Number),
    ]
}

fn baseline_table(cx: &mut Context, baselines: &Baselines) -> Block {
    let (figures, measured_on) = (baselines.figures(), baselines.measured_on.clone());
    let headings = vec![Heading::text("figure"), Heading::number("value")];
    cx.lookups.folded_table("baselines", "Edit the built-in baselines", headings, figures.len(), move |_, at| {
        let figure = &figures[at];
        let what = match figure.kind {
            FigureKind::Tokens => &format!("tok/s on an {measured_on}"),
            FigureKind::P95 => "p95 ms",
            FigureKind::Low => "least tok/s expected",
            FigureKind::High => "most tok/s expected",
        };
        let name = format!("{}, {what}", figure.owner);
        Row::from_iter([
            Cell::from(&name),
            Cell::of_control(Control::new(&name, reference(&figure.key()), &figure.value, Input::Number)),
        ])
    })
}

fn stats(grading: &Grading) -> Vec<Stat> {
    let mut stats = vec![match grading.grade {
        Some(grade) => Stat::new(
            format!("{grade:?}"),
            format!("{}, against {}", grade_word(grade), server_name(&grading.against[0].server)),
            if grade <= Grade::B { Tone::Good } else { Tone::Bad },
        ),
        None => Stat::new("No grade", "the GPU is unknown: choose a class, or set your own baseline", Tone::Warning),
    }];
    if let Some((class, standing)) = grading.class.as_ref().zip(standing(grading)) {
        stats.push(Stat::new(
            format!("{}{}", if grading.is_approximate { "≈ " } else { "" }, class.label),
            standing,
            Tone::Plain,
        ));
    }
    for Against { server, percent, difference } in &grading.against {
        stats.push(Stat::new(
            format!("{percent:.1}%"),
            format!("of {} ({difference:+.1} tok/s)", server_name(server)),
            Tone::Plain,
        ));
    }
    stats.extend(grading.sm_health.map(|health| Stat::new(health_word(health), "SM health", Tone::Plain)));
    stats
}
