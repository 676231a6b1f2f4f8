//! An attention sweep: time is quadratic in the sequence length, and the fused kernel speeds up in the third revision.

use super::{Random, day, rounded};

pub fn jsonl(revisions: &[String]) -> String {
    let (mut random, mut text) = (Random(2), String::new());
    let shapes = || {
        (7..=14).flat_map(|power| {
            [1, 4, 16].into_iter().flat_map(move |batch| [64, 128].map(|head_dim| (1 << power, batch, head_dim)))
        })
    };
    for (at, revision) in revisions.iter().enumerate() {
        for (kernel, (seq, batch, head_dim)) in
            ["eager", "fused"].repeat(3).into_iter().flat_map(|kernel| shapes().map(move |shape| (kernel, shape)))
        {
            let (tokens, scores) = (f64::from(seq * batch), 32.0 * f64::from(seq * batch) * f64::from(seq));
            let (launch_ms, tflops, bytes) = match kernel {
                "eager" => (0.015, 110.0, 2.0 * scores + 256.0 * tokens * f64::from(head_dim)),
                _ => (0.04, if at < 2 { 380.0 } else { 450.0 }, 256.0 * tokens * f64::from(head_dim)),
            };
            let ms = (launch_ms + 4.0 * scores * f64::from(head_dim) / tflops / 1e9) * random.noise(0.015);
            let run = serde_json::json!({
                "date": day(at), "host": "node-h", "hardware": "NVIDIA H100 80GB HBM3", "rev": revision,
                "tags": {"impl": kernel, "dtype": "bf16"},
                "shape": {"seq": seq, "batch": batch, "head_dim": head_dim},
                "metrics": {"latency_ms": rounded(ms), "tokens_per_s": rounded(tokens / ms * 1e3), "peak_mem_mb": rounded(bytes / 1e6)},
            });
            text += &format!("{run}\n");
        }
    }
    text
}
