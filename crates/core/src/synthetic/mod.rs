//! Synthetic results with known answers, for the examples, the tests and the benchmark. No figure here was measured.

mod attention;
pub mod matmul;
mod serving;
mod suite;

#[derive(Clone, Copy, Debug)]
pub enum Example {
    Kernels,
    Suite,
    Serving,
}

impl Example {
    /// The name and text of each file.
    pub fn files(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Suite => vec![(
                "synthetic-suite.jsonl",
                suite::jsonl(&matmul::Sweep { revisions: 14, ..matmul::Sweep::default() }.revision_ids()),
            )],
            Self::Serving => vec![("synthetic-serving.jsonl", serving::jsonl())],
            Self::Kernels => {
                let sweep = matmul::Sweep {
                    revisions: 8,
                    repeats: 3,
                    inner_sizes: vec![1024, 4096, 8192],
                    machines: 1,
                    ..matmul::Sweep::default()
                };
                vec![
                    ("synthetic-attention.jsonl", attention::jsonl(&sweep.revision_ids())),
                    ("synthetic-matmul.jsonl", sweep.jsonl()),
                ]
            }
        }
    }
}

/// A seeded generator (SplitMix64), so that the same seed gives the same file everywhere.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Above 0 and below 1.
    pub fn uniform(&mut self) -> f64 {
        ((self.bits() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// A log-normal factor around 1.
    pub fn noise(&mut self, sigma: f64) -> f64 {
        let (radius, angle) = ((-2.0 * self.uniform().ln()).sqrt(), std::f64::consts::TAU * self.uniform());
        (sigma * radius * angle.cos()).exp()
    }
}

/// Six significant figures, as a harness would print.
fn rounded(value: f64) -> f64 {
    let digits = 5 - value.abs().log10().floor() as i32;
    if digits >= 0 { (value * 10f64.powi(digits)).round() / 10f64.powi(digits) } else { value.round() }
}

/// The day of a revision: one a day from the start of 2026.
fn day(revision: usize) -> String {
    const START_MS: f64 = 1_767_225_600_000.0;
    crate::text::date::day(START_MS + revision as f64 * crate::text::date::DAY_MS)
}
