//! Grades a throughput against the baselines of `baselines.json`, or against the user's own.

use crate::text::words::{any_listed, words};
use serde::Deserialize;
use std::{cmp::Ordering, collections::BTreeMap};

/// The keys under which a link holds a run of the user's own as the baseline.
pub const OWN_TOKENS: &str = "own.tokens";
pub const OWN_P95: &str = "own.p95";

#[derive(Clone, Debug, Deserialize)]
pub struct Baselines {
    pub caveat: String,
    measured_on: String,
    pub servers: Vec<Server>,
    pub classes: Vec<Class>,
    #[serde(skip)]
    pub own: Option<Server>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Server {
    pub name: String,
    pub tokens: f64,
    /// In milliseconds; NaN if unknown.
    pub p95: f64,
}

/// A kind of GPU, and the tokens a second expected of it.
#[derive(Clone, Debug, Deserialize)]
pub struct Class {
    pub name: String,
    token: String,
    pub label: String,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Figures {
    pub gpu: String,
    /// The name of a class that overrides the GPU's.
    pub class: Option<String>,
    pub tokens: f64,
    /// In percent: as the run reported it, and as `nvidia-smi` did.
    pub sm: Option<f64>,
    pub sm_reference: Option<f64>,
    pub p95: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub class: Option<Class>,
    /// The GPU is a variant of its class, such as a laptop part.
    pub is_approximate: bool,
    /// Below, within or above the expected range.
    pub standing: Option<Ordering>,
    /// The first decides the grade.
    pub against: Vec<Against>,
    pub grade: Option<(char, &'static str)>,
    pub sm_health: Option<&'static str>,
    pub suggestions: Vec<&'static str>,
    /// Each check's id, its result where it could be evaluated, and what it asks.
    pub checks: [(&'static str, Option<bool>, &'static str); 3],
}

#[derive(Clone, Debug)]
pub struct Against {
    /// With its tokens scaled to the GPU's class.
    pub server: Server,
    pub percent: f64,
    pub difference: f64,
}

impl Baselines {
    /// `edits` replace figures by key: `vLLM.tokens`, `vLLM.p95`, `A100.low`, `A100.high`, and those of an own run.
    pub fn new(edits: &BTreeMap<String, f64>) -> Self {
        let mut all: Self = serde_json::from_str(include_str!("baselines.json")).expect("valid baselines");
        for (key, figure) in all.figures() {
            *figure = edits.get(&key).copied().filter(|&edit| edit > 0.0).unwrap_or(*figure);
        }
        let own = edits.get(OWN_TOKENS).filter(|&&tokens| tokens > 0.0);
        Self {
            own: own.map(|&tokens| Server {
                name: "your baseline".into(),
                tokens,
                p95: edits.get(OWN_P95).copied().unwrap_or(f64::NAN),
            }),
            ..all
        }
    }

    /// Each built-in figure, with its key.
    pub fn figures(&mut self) -> impl Iterator<Item = (String, &mut f64)> {
        let servers = self.servers.iter_mut().flat_map(|Server { name, tokens, p95 }| {
            [(format!("{name}.tokens"), tokens), (format!("{name}.p95"), p95)]
        });
        servers.chain(
            self.classes.iter_mut().flat_map(|Class { name, low, high, .. }| {
                [(format!("{name}.low"), low), (format!("{name}.high"), high)]
            }),
        )
    }

    /// The class whose token is a whole word of the name, and whether the GPU is only a variant of it.
    fn classify(&self, gpu: &str) -> Option<(&Class, bool)> {
        let words = words(gpu);
        let is_variant = any_listed("laptop mobile ti super d max", &words);
        self.classes.iter().find_map(|class| {
            let rests = words.iter().map(|word| {
                word.split_once('x')
                    .filter(|(count, _)| *count == "rt" || count.parse::<u32>().is_ok())
                    .map_or(&word[..], |split| split.1)
            });
            let suffix = rests
                .filter_map(|word| word.strip_prefix(&class.token))
                .find(|suffix| ["", "g", "d", "ti"].contains(suffix))?;
            Some((class, is_variant || !suffix.is_empty()))
        })
    }

    pub fn report(&self, figures: &Figures) -> Result<Report, &'static str> {
        if figures.sm.iter().chain(&figures.sm_reference).any(|sm| !(0.0..=100.0).contains(sm)) {
            return Err("SM utilisation must be between 0 and 100%.");
        }
        let named = |name: &String| self.classes.iter().find(|class| class.name == *name);
        let class =
            figures.class.as_ref().and_then(named).map(|class| (class, false)).or_else(|| self.classify(&figures.gpu));
        let factor = class
            .zip(named(&self.measured_on))
            .map(|((class, _), measured)| (class.low + class.high) / (measured.low + measured.high));
        let scaled = factor.into_iter().flat_map(|factor| {
            self.servers.iter().map(move |server| Server { tokens: server.tokens * factor, ..server.clone() })
        });
        let against = self.own.clone().into_iter().chain(scaled);
        let against: Vec<Against> = against
            .map(|server| Against {
                percent: 100.0 * figures.tokens / server.tokens,
                difference: figures.tokens - server.tokens,
                server,
            })
            .collect();
        let percent = against.first().map(|first| first.percent);
        let (grade, health) = (percent.map(grade), figures.sm.map(sm_health));
        Ok(Report {
            class: class.map(|own| own.0.clone()),
            is_approximate: class.is_some_and(|own| own.1),
            standing: class.map(|(class, _)| figures.tokens.total_cmp(&figures.tokens.max(class.low).min(class.high))),
            against,
            grade: grade.map(|own| (own.0, own.1)),
            sm_health: health.map(|own| own.0),
            suggestions: health
                .iter()
                .flat_map(|own| own.1)
                .chain(grade.iter().flat_map(|own| own.2))
                .copied()
                .collect(),
            checks: [
                ("F971", percent.map(|percent| percent >= 70.0), "throughput is at least 70% of the baseline"),
                (
                    "F972",
                    figures.sm.zip(figures.sm_reference).map(|(own, reference)| (own - reference).abs() <= 5.0),
                    "SM utilisation is within 5 points of nvidia-smi's",
                ),
                (
                    "F982",
                    (class.is_some() || !figures.gpu.is_empty()).then_some(class.is_some()),
                    "the GPU's class is known",
                ),
            ],
        })
    }
}

fn grade(percent: f64) -> (char, &'static str, &'static [&'static str]) {
    match percent {
        100.0.. => ('A', "excellent", &[]),
        80.0.. => ('B', "good", &[]),
        60.0.. => ('C', "fair", &["Tuning should still raise throughput."]),
        40.0.. => ('D', "poor", &["Throughput is far enough behind to call for substantial tuning."]),
        _ => (
            'F',
            "failing",
            &["Expect major work to close this gap.", "Profile the kernels, memory traffic and PCIe copies."],
        ),
    }
}

fn sm_health(percent: f64) -> (&'static str, &'static [&'static str]) {
    match percent {
        _ if percent > 95.0 => ("Saturated", &["The SMs are fully used, so compute is the limit."]),
        80.0.. => ("Optimal", &[]),
        50.0.. => {
            ("Moderate", &["The SMs have room for more work.", "Raise occupancy, or ease the pressure on memory."])
        }
        _ => (
            "Critical",
            &[
                "The SMs are mostly idle: check batch size and occupancy.",
                "Send larger batches, or more requests at once.",
            ],
        ),
    }
}
