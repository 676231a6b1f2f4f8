//! A sweep of request rates in the layout of `vllm bench serve`, from a queueing model. One overloaded run drops requests.

use super::{Random, rounded};

pub fn jsonl() -> String {
    let (mut random, mut text) = (Random(4), String::new());
    let servers = [("bf16", 1, 11.0), ("fp8", 1, 16.0), ("bf16", 2, 19.0), ("fp8", 2, 27.0)];
    for ((precision, gpus, capacity), rate) in servers
        .into_iter()
        .flat_map(|server| [1.0_f64, 2.0, 4.0, 8.0, 12.0, 16.0, 24.0, 32.0].map(|rate| (server, rate)))
    {
        let load = (rate / capacity).min(0.97 + 0.008 * rate / capacity);
        let (ttft, itl) = (600.0 / capacity / (1.0 - load), (4.0 + 90.0 / capacity) * (1.0 + 1.5 * load));
        let mut noisy = |value: f64| rounded(value * random.noise(0.03));
        let run = serde_json::json!({
            "date": "20260115-120000", "backend": "vllm", "model_id": "synthetic-8b", "hardware": "NVIDIA H100 80GB HBM3", "precision": precision,
            "tensor_parallel_size": gpus, "num_prompts": 500, "request_rate": rate, "completed": if rate > 2.5 * capacity { 410 } else { 500 },
            "output_throughput": noisy(load * capacity * 128.0), "request_throughput": noisy(load * capacity),
            "median_ttft_ms": noisy(ttft), "p99_ttft_ms": noisy(ttft * 2.4), "median_itl_ms": noisy(itl), "p99_itl_ms": noisy(itl * 3.0),
            "p95_e2el_ms": noisy(ttft * 1.9 + itl * 150.0),
        });
        text += &format!("{run}\n");
    }
    text
}
