//! The Serving view: which setting is fastest under my latency limit?

mod chart;
mod grade;
mod grade_text;
mod runs;

use super::{context::Context, controls};
use crate::{
    link::Param,
    model::{Action, Control, Input, Page, Panel},
};
use benchscope_core::analysis::serving::ServingQuestion;
use runs::Runs;
use std::rc::Rc;

pub fn build(cx: &mut Context, page: &mut Page) {
    let store = cx.store;
    let mut panel = Panel::new("serving", "Throughput against latency", 12);
    let Some(question) = ServingQuestion::settle(store, &cx.inquiry.state, &mut cx.inquiry.absences) else {
        let why = "Serving needs a throughput and a request latency, such as the output_throughput and median_ttft_ms that vLLM and SGLang write.";
        return page.panels.extend([panel.empty(why, Vec::new()), grade::panel(cx, None)]);
    };
    let choose = |param: Param, chosen, among| {
        Control::select(param.key(), param, &store.meaning(chosen).name, controls::metric_choices(store, among))
    };
    panel.controls.push(choose(Param::Throughput, question.throughput, &question.throughputs));
    panel.controls.push(choose(Param::Latency, question.latency, &question.latencies));
    if question.knows_gpus {
        panel.controls.push(Control::new("per GPU", Param::PerGpu, &question.per_gpu, Input::Check));
    }
    panel.chips = controls::filter_chips(cx);
    let runs = Rc::new(Runs::new(store, question.answer()));
    if runs.serving.runs.is_empty() {
        return page
            .panels
            .push(panel.empty("No run with both metrics matches the filters.", vec![Action::reset_filters()]));
    }
    chart::fill(cx, &question, &runs, &mut panel);
    page.panels.push(Panel { span: 8, ..panel });
    page.panels.push(runs::limits(cx, &question, &runs));
    page.panels.push(runs::table(cx, runs.clone()));
    page.panels.push(grade::panel(cx, Some(&runs.serving)));
}
