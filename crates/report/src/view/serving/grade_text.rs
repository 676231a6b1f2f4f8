//! The words of the baseline report, and the report as text to copy.

use crate::wording::number::significant;
use benchscope_core::analysis::serving::{Against, Check, Grade, GradeQuestion, Grading, Server, SmHealth, Standing};

const NOT_GIVEN: &str = "not given";

pub fn server_name(server: &Server) -> &str {
    server.name.as_deref().unwrap_or("your baseline")
}

pub fn grade_word(grade: Grade) -> &'static str {
    match grade {
        Grade::A => "excellent",
        Grade::B => "good",
        Grade::C => "fair",
        Grade::D => "poor",
        Grade::F => "failing",
    }
}

pub fn health_word(health: SmHealth) -> &'static str {
    match health {
        SmHealth::Saturated => "Saturated",
        SmHealth::Optimal => "Optimal",
        SmHealth::Moderate => "Moderate",
        SmHealth::Critical => "Critical",
    }
}

pub fn standing(grading: &Grading) -> Option<String> {
    let word = match grading.standing? {
        Standing::Below => "below",
        Standing::Within => "within",
        Standing::Above => "above",
    };
    let class = grading.class.as_ref()?;
    Some(format!("{word} the expected {} to {} tok/s", significant(class.low, 6), significant(class.high, 6)))
}

fn suggestions(grading: &Grading) -> Vec<&'static str> {
    let for_health: &[&str] = match grading.sm_health {
        Some(SmHealth::Saturated) => &["The SMs are fully used, so compute is the limit."],
        Some(SmHealth::Moderate) => {
            &["The SMs have room for more work.", "Raise occupancy, or ease the pressure on memory."]
        }
        Some(SmHealth::Critical) => &[
            "The SMs are mostly idle: check batch size and occupancy.",
            "Send larger batches, or more requests at once.",
        ],
        Some(SmHealth::Optimal) | None => &[],
    };
    let for_grade: &[&str] = match grading.grade {
        Some(Grade::C) => &["Tuning should still raise throughput."],
        Some(Grade::D) => &["Throughput is far enough behind to call for substantial tuning."],
        Some(Grade::F) => {
            &["Expect major work to close this gap.", "Profile the kernels, memory traffic and PCIe copies."]
        }
        Some(Grade::A | Grade::B) | None => &[],
    };
    [for_health, for_grade].concat()
}

fn check_line(check: Check, result: Option<bool>) -> String {
    let (id, what) = match check {
        Check::Throughput => ("F971", "throughput is at least 70% of the baseline"),
        Check::SmAgreement => ("F972", "SM utilisation is within 5 points of nvidia-smi's"),
        Check::KnownClass => ("F982", "the GPU's class is known"),
    };
    let result = match result {
        Some(true) => "passed",
        Some(false) => "failed",
        None => "not evaluated",
    };
    format!("  {id} {result}: {what}")
}

pub fn report(GradeQuestion { figures, baselines, .. }: &GradeQuestion, grading: &Grading) -> String {
    let milliseconds = |p95: f64| if p95.is_nan() { NOT_GIVEN.into() } else { format!("{} ms", significant(p95, 5)) };
    let gpu = if figures.gpu.is_empty() { NOT_GIVEN } else { &figures.gpu };
    let class = grading.class.as_ref().map_or("unknown", |class| &class.label);
    let standing = standing(grading).map(|standing| format!(", {standing}")).unwrap_or_default();
    let grade = grading.grade.map_or("none".into(), |grade| format!("{grade:?} ({})", grade_word(grade)));
    let sm = figures
        .sm
        .zip(grading.sm_health)
        .map_or(NOT_GIVEN.into(), |(sm, health)| format!("{}% ({})", significant(sm, 4), health_word(health)));
    let mut lines = vec![
        format!("GPU: {gpu} (class {class}{})", if grading.is_approximate { ", approximate" } else { "" }),
        format!("Throughput: {} tok/s{standing}", significant(grading.tokens, 5)),
        format!("Grade: {grade}"),
        format!("SM utilisation: {sm}"),
        format!("p95 latency: {}", milliseconds(figures.p95.unwrap_or(f64::NAN))),
    ];
    for Against { server, percent, difference } in &grading.against {
        let (name, tokens, p95) = (server_name(server), significant(server.tokens, 5), milliseconds(server.p95));
        lines.push(format!("Against {name}: {percent:.1}% of {tokens} tok/s ({difference:+.1}); its p95 is {p95}"));
    }
    lines.extend(suggestions(grading).iter().map(|suggestion| format!("Suggestion: {suggestion}")));
    let count = |wanted: Option<bool>| grading.checks.iter().filter(|(_, result)| *result == wanted).count();
    lines.push(format!(
        "Validation: {} passed, {} failed, {} not evaluated",
        count(Some(true)),
        count(Some(false)),
        count(None)
    ));
    lines.extend(grading.checks.map(|(check, result)| check_line(check, result)));
    lines.push(format!("Built-in baselines: {}", baselines.caveat));
    lines.join("\n")
}
