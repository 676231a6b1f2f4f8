//! The Pareto front and the baseline report.

use crate::support::*;
use benchscope_core::{
    analysis::serving::{Baselines, Check, Figures, Grade, GradeQuestion, Grading, Problem, SmHealth, Standing},
    synthetic::Example,
};

fn report(gpu: &str, tokens: f64, sm: Option<f64>) -> Result<Grading, Problem> {
    let figures = Figures { gpu: gpu.into(), tokens: Some(tokens), sm, ..Figures::default() };
    GradeQuestion { run: None, figures, baselines: Baselines::new(&Default::default()) }.answer()
}

#[test]
fn the_worked_example() {
    let report = report("NVIDIA A100-SXM4-80GB", 850.0, Some(72.0)).unwrap();
    let against: Vec<String> = report
        .against
        .iter()
        .map(|against| {
            format!("{} {:.1} {}", against.server.name.as_ref().unwrap(), against.percent, against.difference)
        })
        .collect();
    assert_eq!(against, ["vLLM 82.5 -180", "TGI 83.3 -170", "Triton 88.3 -112.5"]);
    assert_eq!(
        (report.standing, report.grade, report.sm_health),
        (Some(Standing::Within), Some(Grade::B), Some(SmHealth::Moderate))
    );
    assert_eq!(
        report.checks,
        [(Check::Throughput, Some(true)), (Check::SmAgreement, None), (Check::KnownClass, Some(true))]
    );
    let mut app = App::of("m,t_ms\n1,1\n");
    app.go("view=serving&grade=1&gpu=NVIDIA A100-SXM4-80GB&tokens=850&sm=72");
    assert!(app.stats("baseline").starts_with("B good"));
    let text = format!("{:?}", app.panel("baseline"));
    assert!(
        ["F971", "F972", "F982", "room for more work", "Raise occupancy"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn classes_match_whole_words_and_variants_are_approximate() {
    let class = |gpu| {
        report(gpu, 1.0, None).map(|report| report.class.map(|class| (class.name, report.is_approximate))).unwrap()
    };
    assert_eq!(class("RTX A1000"), None);
    for (gpu, name, is_approximate) in [
        ("GA102 [GeForce RTX 3090]", "RTX3090", false),
        ("A10G", "A10", true),
        ("RTX4090 Laptop GPU", "RTX4090", true),
        ("RTX 3090 Ti", "RTX3090", true),
        ("8xH100", "H100", false),
    ] {
        assert_eq!(class(gpu), Some((name.into(), is_approximate)));
    }
}

#[test]
fn an_unknown_gpu_gets_no_grade_until_the_user_gives_a_class_or_a_baseline() {
    let unknown = report("H200", 5000.0, None).unwrap();
    assert_eq!((unknown.grade, unknown.checks.map(|check| check.1)), (None, [None, None, Some(false)]));
    let mut app = App::open(&Example::Serving.files());
    assert!(app.go("view=serving").stats("baseline").is_empty());
    assert!(app.go("view=serving&grade=1&gpu=H200&tokens=1000").stats("baseline").starts_with("No grade"));
    assert!(app.click("Make these figures the baseline").fragment().ends_with("reference.own.tokens=1000"));
    assert!(
        app.go("view=serving&grade=1&gpu=H200&tokens=700&reference.own.tokens=1000")
            .stats("baseline")
            .starts_with("C fair, against your baseline")
    );
    assert!(
        app.go("view=serving&grade=1&gpu=H200&gpu_class=A10&tokens=100&reference.vLLM.tokens=100")
            .stats("baseline")
            .starts_with("A excellent")
    );
}

#[test]
fn fractions_ranges_and_sm_bands() {
    assert_eq!(report("RTX 4090", 360.0, None).unwrap().grade, Some(Grade::B));
    assert_eq!(
        [799.9, 800.0, 1200.0, 1201.0].map(|tokens| report("A100", tokens, None).unwrap().standing.unwrap()),
        [Standing::Below, Standing::Within, Standing::Within, Standing::Above]
    );
    assert_eq!(
        [49.0, 79.0, 80.0, 95.0, 96.0].map(|sm| report("A10", 1.0, Some(sm)).unwrap().sm_health.unwrap()),
        [SmHealth::Critical, SmHealth::Moderate, SmHealth::Optimal, SmHealth::Optimal, SmHealth::Saturated]
    );
    assert!(report("A10", 1.0, Some(101.0)).is_err());
    let text = format!(
        "{:?}",
        App::of("m,t_ms\n1,1\n")
            .go("view=serving&grade=1&gpu=A10&tokens=400&p95=900&sm=90&sm_reference=80")
            .panel("baseline")
    );
    assert!(
        ["p95 latency: 900 ms", "its p95 is 1715 ms", "2 passed, 1 failed, 0 not evaluated", "Unverified estimates"]
            .iter()
            .all(|part| text.contains(part))
    );
}

#[test]
fn the_best_run_is_whole_and_within_every_limit() {
    let mut app = App::of(
        "request_rate,num_prompts,completed,tp,output_throughput,median_ttft_ms,p99_ttft_ms\n1,9,9,1,100,5,50\n2,9,9,4,200,9,400\n3,9,9,1,150,9,450\n4,9,5,1,900,9,90\n5,9,9,1,300,9,600\n",
    );
    assert!(
        app.go("view=serving&limit.p99_ttft_ms=500").lines("limits")[0].starts_with("request_rate=2 · tp=4 200 tok/s")
    );
    assert_eq!(
        app.plot("serving").unwrap().traces.last().unwrap().marks.iter().map(|mark| mark.y).collect::<Vec<_>>(),
        [100.0, 200.0, 300.0]
    );
    assert!(
        app.go("view=serving&limit.p99_ttft_ms=500&per_gpu=1").lines("limits")[0]
            .starts_with("request_rate=3 · tp=1 150 tok/s per GPU")
    );
    assert!(
        app.go("view=serving&limit.p99_ttft_ms=500&limit.median_ttft_ms=4").lines("limits")[0]
            .starts_with("No measured run")
    );
}

#[test]
fn a_real_sweep_has_a_front_and_its_half_failed_runs_are_marked() {
    let Some(mut app) = open_corpus(&["vllm/rate-sweep-appended.json"]) else { return };
    let traces = &app.go("view=serving").plot("serving").unwrap().traces;
    let (front, runs) = traces.split_last().unwrap();
    assert!(front.marks.len() > 2 && front.marks.iter().all(|mark| !mark.flagged));
    assert_eq!(runs.iter().flat_map(|trace| &trace.marks).filter(|mark| mark.flagged).count(), 2);
}
