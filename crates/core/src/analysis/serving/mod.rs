//! Serving runs: throughput against latency, the best run under limits, and a run's grade against baselines.

mod baselines;
mod front;
mod gpus;
mod grade;

pub use baselines::{BaselineFigure, Baselines, Class, FigureKind, OWN_P95, OWN_TOKENS, Server};
pub use front::{Serving, ServingQuestion, ServingRun};
pub use grade::{Against, Check, Figures, Grade, GradeQuestion, Grading, Problem, SmHealth, Standing};
