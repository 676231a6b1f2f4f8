//! A matmul sweep on a roofline model, with three things planted:
//!
//! - a cliff: `tiled` takes 1.35 times as long where m is no multiple of the tile;
//! - a crossover: `naive` starts sooner, and `tiled` wins on large shapes;
//! - a regression: from the middle revision on, `tiled` in fp16 is 20% slower for m ≥ 4096.

use super::{Random, day, rounded};
use crate::sort::Sort;

/// Host, device, peak TFLOP/s and peak GB/s.
const MACHINES: [(&str, &str, f64, f64); 2] =
    [("node-h", "NVIDIA H100 80GB HBM3", 700.0, 3000.0), ("node-a", "NVIDIA A100-SXM4-80GB", 280.0, 1800.0)];

/// The defaults give 5,000 configurations and 1,000,000 rows.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub revisions: usize,
    pub repeats: usize,
    pub machines: usize,
    pub sizes: Vec<u32>,
    /// The values of k and of n.
    pub inner_sizes: Vec<u32>,
    pub tile: u32,
    pub noise: f64,
    pub seed: u64,
}

impl Default for Sweep {
    fn default() -> Self {
        let powers = (0..=14).map(|power| 1 << power);
        let mut sizes: Vec<u32> = powers.chain([384, 768, 1000, 1536, 2049, 3072, 4097, 6144, 10000, 12288]).collect();
        sizes.order();
        Self {
            revisions: 40,
            repeats: 5,
            machines: 2,
            sizes,
            inner_sizes: vec![256, 1024, 4096, 8192, 14336],
            tile: 128,
            noise: 0.02,
            seed: 1,
        }
    }
}

pub const TEXT_FIELDS: [&str; 6] = ["date", "host", "hardware", "rev", "impl", "dtype"];
pub const NUMBER_FIELDS: [&str; 7] = ["m", "k", "n", "latency_us", "tflops", "bandwidth_gbps", "peak_mem_mb"];

impl Sweep {
    /// Random commit ids, so that only the dates give their order.
    pub fn revision_ids(&self) -> Vec<String> {
        let mut random = Random(!self.seed);
        (0..self.revisions)
            .map(|_| format!("{:016x}{:016x}{:08x}", random.bits(), random.bits(), random.bits() as u32))
            .collect()
    }

    /// Visits each row, as the values of [`TEXT_FIELDS`] and [`NUMBER_FIELDS`].
    pub fn each_row(&self, mut visit: impl FnMut([&str; 6], [f64; 7])) {
        let mut random = Random(self.seed);
        let inner = || self.inner_sizes.iter().copied();
        let shapes: Vec<[u32; 3]> =
            self.sizes.iter().flat_map(|&m| inner().flat_map(move |k| inner().map(move |n| [m, k, n]))).collect();
        let kernels = [("naive", "fp16"), ("naive", "fp32"), ("tiled", "fp16"), ("tiled", "fp32")];
        for (at, revision) in self.revision_ids().iter().enumerate() {
            let date = day(at);
            for (host, hardware, tflops, gbps) in
                (0..self.repeats).flat_map(|_| MACHINES.into_iter().take(self.machines))
            {
                for ((kernel, dtype), shape) in
                    kernels.into_iter().flat_map(|kernel| shapes.iter().map(move |shape| (kernel, shape)))
                {
                    let ([m, k, n], is_tiled, is_half) = (shape.map(f64::from), kernel == "tiled", dtype == "fp16");
                    let (flop, bytes) = (2.0 * m * k * n, (m * k + k * n + m * n) * if is_half { 2.0 } else { 4.0 });
                    let flop_per_us = tflops * 1e6 * if is_tiled { 0.9 } else { 0.3 } * if is_half { 1.0 } else { 0.5 };
                    let ideal = (flop / flop_per_us).max(bytes / gbps / 1e3) + if is_tiled { 12.0 } else { 4.0 };
                    let cliff = if is_tiled && shape[0] % self.tile != 0 { 1.35 } else { 1.0 };
                    let regression =
                        if is_tiled && is_half && m >= 4096.0 && at >= self.revisions / 2 { 1.2 } else { 1.0 };
                    let us = ideal * cliff * regression * random.noise(self.noise);
                    let [us, tflops, gbps, megabytes] =
                        [us, flop / us / 1e6, bytes / us / 1e3, bytes / 1_048_576.0].map(rounded);
                    visit([&date, host, hardware, revision, kernel, dtype], [m, k, n, us, tflops, gbps, megabytes]);
                }
            }
        }
    }

    pub fn csv(&self) -> String {
        let mut text = csv_header();
        self.each_row(|texts, numbers| push_csv(&mut text, texts, numbers));
        text
    }

    pub fn jsonl(&self) -> String {
        let mut text = String::new();
        self.each_row(|texts, numbers| push_json(&mut text, texts, numbers));
        text
    }
}

pub fn csv_header() -> String {
    format!("{},{}\n", TEXT_FIELDS.join(","), NUMBER_FIELDS.join(","))
}

pub fn push_csv(line: &mut String, texts: [&str; 6], numbers: [f64; 7]) {
    line.push_str(&texts.join(","));
    for number in numbers {
        line.push(',');
        crate::text::number::push_exact(line, number);
    }
    line.push('\n');
}

pub fn push_json(line: &mut String, texts: [&str; 6], numbers: [f64; 7]) {
    line.push('{');
    TEXT_FIELDS.iter().zip(texts).for_each(|(name, text)| line.extend(["\"", name, "\":\"", text, "\","]));
    for (name, number) in NUMBER_FIELDS.iter().zip(numbers) {
        line.extend(["\"", name, "\":"]);
        crate::text::number::push_exact(line, number);
        line.push(',');
    }
    line.pop();
    line.push_str("}\n");
}
