//! A compiler suite as the dashboard's raw rows: one compiler slows down midway, and one model breaks at the end.

use super::{Random, day, rounded};
use serde_json::json;

pub fn jsonl(commits: &[String]) -> String {
    let (mut random, mut text) = (Random(3), String::new());
    let compilers = [("inductor_no_cudagraphs", 1.25), ("inductor_with_cudagraphs", 1.6), ("inductor_dynamic", 1.45)];
    let models = || {
        ["torchbench", "huggingface", "timm_models"]
            .into_iter()
            .flat_map(|suite| (0..8).map(move |model| (suite, model)))
    };
    for (at, commit) in commits.iter().enumerate() {
        for ((backend, gain), (suite, model)) in
            compilers.into_iter().flat_map(|compiler| models().map(move |model| (compiler, model)))
        {
            let (level, is_dynamic) =
                (Random(model * 31 + suite.len() as u64).noise(0.2), backend == "inductor_dynamic");
            let is_broken = is_dynamic && suite == "huggingface" && model == 2 && at + 1 == commits.len();
            let slowdown = if backend == "inductor_no_cudagraphs" && suite == "timm_models" && at >= commits.len() / 2 {
                0.85
            } else {
                1.0
            };
            let figures = [
                ("speedup", gain * level * slowdown),
                ("compression_ratio", 1.05 * level.sqrt()),
                ("compilation_latency", 40.0 * level * if is_dynamic { 1.5 } else { 1.0 }),
            ];
            let figures = figures.map(|(metric, value)| (metric, rounded(value * random.noise(0.008)), json!({})));
            let accuracy = (
                "accuracy",
                0.0,
                json!({"benchmark_values": if is_broken { "[\"fail_accuracy\"]" } else { "[\"pass\"]" }}),
            );
            for (metric, value, extra_info) in figures.into_iter().chain([accuracy]) {
                let row = json!({
                    "workflow_id": 1000 + at, "commit": commit, "branch": "main", "granularity_bucket": day(at), "backend": backend, "suite": suite,
                    "model": format!("{suite}-{model}"), "dtype": "amp", "mode": "training", "device": "cuda", "arch": "h100",
                    "metric": metric, "value": value, "extra_info": extra_info,
                });
                text += &format!("{row}\n");
            }
        }
    }
    text
}
