//! Grades a throughput against the baselines.

use super::{
    baselines::{Baselines, Class, Server},
    front::Serving,
    gpus::gpu_count,
};
use crate::{
    analysis::{
        identity,
        settle::{Absences, Absent},
    },
    column::Field,
    metric::Unit,
    state::ServingState,
    store::{MetricId, Period, PointId, Store},
    text::words::{any_listed, words},
};
use serde::Serialize;

// The bands and checks in this file are those of the tool that the baselines come from; see `baselines.json`.

/// In percent of the baseline.
const LEAST_PASSING_THROUGHPUT: f64 = 70.0;
/// In percentage points.
const MOST_SM_DISAGREEMENT: f64 = 5.0;

pub struct GradeQuestion {
    /// The run whose figures stand where the user typed none.
    pub run: Option<PointId>,
    pub figures: Figures,
    pub baselines: Baselines,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Figures {
    pub gpu: String,
    /// The name of a class that overrides the GPU's.
    pub class: Option<String>,
    /// For each second, on one GPU.
    pub tokens: Option<f64>,
    /// In percent: as the run reported it, and as `nvidia-smi` did.
    pub sm: Option<f64>,
    pub sm_reference: Option<f64>,
    /// In milliseconds.
    pub p95: Option<f64>,
}

/// Why figures cannot be graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Problem {
    NoTokens,
    SmOutOfRange,
}

#[derive(Clone, Debug, Serialize)]
pub struct Grading {
    pub tokens: f64,
    pub class: Option<Class>,
    /// The GPU is a variant of its class, such as a laptop part.
    pub is_approximate: bool,
    pub standing: Option<Standing>,
    /// The first decides the grade.
    pub against: Vec<Against>,
    pub grade: Option<Grade>,
    pub sm_health: Option<SmHealth>,
    /// Each with its result, where it could be evaluated.
    pub checks: [(Check, Option<bool>); 3],
}

/// Where a throughput lies against the range that is expected of its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Standing {
    Below,
    Within,
    Above,
}

#[derive(Clone, Debug, Serialize)]
pub struct Against {
    /// With its tokens scaled to the GPU's class.
    pub server: Server,
    pub percent: f64,
    pub difference: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Grade {
    A,
    B,
    C,
    D,
    F,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum SmHealth {
    Saturated,
    Optimal,
    Moderate,
    Critical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Check {
    Throughput,
    SmAgreement,
    KnownClass,
}

impl GradeQuestion {
    /// By default it is about the best run.
    pub fn settle(store: &Store, state: &ServingState, serving: Option<&Serving>, absences: &mut Absences) -> Self {
        let named = absences.find(state.run.as_deref(), Absent::GradedRun, |id| identity::find_point(store, id));
        let run = named.or_else(|| Some(serving?.best?.point));
        let measured =
            run.map(|run| Figures::of(store, run, serving.map(|serving| serving.throughput))).unwrap_or_default();
        let typed = state.typed.clone();
        let figures = Figures {
            gpu: typed.gpu.unwrap_or(measured.gpu),
            class: typed.gpu_class,
            tokens: typed.tokens.or(measured.tokens),
            sm: typed.sm.or(measured.sm),
            sm_reference: typed.sm_reference,
            p95: typed.p95.or(measured.p95),
        };
        Self { run, figures, baselines: Baselines::new(&state.references) }
    }

    pub fn answer(&self) -> Result<Grading, Problem> {
        let Self { figures, baselines, .. } = self;
        let tokens = figures.tokens.ok_or(Problem::NoTokens)?;
        if figures.sm.iter().chain(&figures.sm_reference).any(|sm| !(0.0..=100.0).contains(sm)) {
            return Err(Problem::SmOutOfRange);
        }
        let found = baselines.classify(&figures.gpu, figures.class.as_deref());
        let class = found.map(|found| found.class);
        let against = |server: Server| Against {
            percent: 100.0 * tokens / server.tokens,
            difference: tokens - server.tokens,
            server,
        };
        let against: Vec<Against> = baselines.servers_for(class).into_iter().map(against).collect();
        let percent = against.first().map(|first| first.percent);
        let sm_agrees =
            figures.sm.zip(figures.sm_reference).map(|(sm, reference)| (sm - reference).abs() <= MOST_SM_DISAGREEMENT);
        Ok(Grading {
            tokens,
            class: class.cloned(),
            is_approximate: found.is_some_and(|found| found.is_variant),
            standing: class.map(|class| Standing::of(tokens, class)),
            against,
            grade: percent.map(Grade::of),
            sm_health: figures.sm.map(SmHealth::of),
            checks: [
                (Check::Throughput, percent.map(|percent| percent >= LEAST_PASSING_THROUGHPUT)),
                (Check::SmAgreement, sm_agrees),
                (Check::KnownClass, (class.is_some() || !figures.gpu.is_empty()).then_some(class.is_some())),
            ],
        })
    }
}

impl Figures {
    /// What a run says of itself. Baselines are for one GPU, so the tokens are for one where the count is known.
    fn of(store: &Store, point: PointId, throughput: Option<MetricId>) -> Self {
        let config = store.config_of(point);
        let median_in = |metric: MetricId, unit: &str| {
            let (measured, wanted) = (&store.meaning(metric).unit, Unit::parse(unit));
            let median = store.median(point, metric, Period::ALL, &mut Vec::new());
            (measured.converts_to(&wanted) && !median.is_nan()).then(|| measured.convert(median, &wanted))
        };
        let named = |lists: [&str; 2], unit: &str| {
            let has_words = |id: &MetricId| lists.iter().all(|list| any_listed(list, &words(&store.meaning(*id).name)));
            store.metric_ids().filter(has_words).find_map(|id| median_in(id, unit))
        };
        let tokens = throughput.and_then(|metric| median_in(metric, "tok/s"));
        Self {
            gpu: store.find_dim(&Field::Hardware).map(|dim| store.dim(dim).label(config).into()).unwrap_or_default(),
            tokens: tokens.map(|tokens| tokens / gpu_count(store, config).unwrap_or(1.0)),
            sm: ["%", ""].into_iter().find_map(|unit| named(["sm", "util utilization utilisation"], unit)),
            p95: named(["p95", "e2e e2el latency"], "ms"),
            ..Self::default()
        }
    }
}

impl Standing {
    fn of(tokens: f64, class: &Class) -> Self {
        if tokens > class.high {
            Self::Above
        } else if tokens < class.low {
            Self::Below
        } else {
            Self::Within
        }
    }
}

impl Grade {
    fn of(percent: f64) -> Self {
        match percent {
            100.0.. => Self::A,
            80.0.. => Self::B,
            60.0.. => Self::C,
            40.0.. => Self::D,
            _ => Self::F,
        }
    }
}

impl SmHealth {
    fn of(percent: f64) -> Self {
        match percent {
            _ if percent > 95.0 => Self::Saturated,
            80.0.. => Self::Optimal,
            50.0.. => Self::Moderate,
            _ => Self::Critical,
        }
    }
}
