//! Files that measure the same thing are pooled only on evidence, and no row counts twice.

use crate::support::*;
use benchscope_core::{
    dataset::{Outcome, read_whole},
    store::{Period, PointId},
};
use benchscope_report::model::Export;
use proptest::prelude::*;
use std::{collections::BTreeSet, io::Write, path::Path};

const COMMIT: &str = "\"commit\":\"5cd8ea4\",";

fn sweep(fields: &str, time: f64) -> String {
    [1, 2].map(|m| format!("{{{fields}\"m\":{m},\"time_ms\":{time}}}\n")).concat()
}

/// Each file has timings of its own.
fn open(fields: &str, paths: &str) -> App {
    App::open(
        &paths.split(' ').zip(1..).map(|(path, at)| (path, sweep(fields, f64::from(at) + 0.123))).collect::<Vec<_>>(),
    )
}

/// Benchmarks | revisions | devices | repeats.
fn reading(app: &App) -> String {
    let values = |name: &str| {
        Vec::from_iter(app.summary().iter().map(|row| row[name].clone()).collect::<BTreeSet<_>>()).join(",")
    };
    let revisions: Vec<&str> = app.store().revisions.iter().map(|revision| revision.label.as_str()).collect();
    [values("benchmark"), revisions.join(","), values("hardware"), values("repeats")].join("|")
}

fn offers(app: &App) -> Vec<&str> {
    app.page.combination.as_ref().unwrap().actions.iter().map(|action| action.label.as_str()).collect()
}

#[test]
fn files_stay_apart_without_evidence_of_a_rerun() {
    for (fields, paths, expected) in [
        (COMMIT, "after/results.csv before/results.csv", "results|before/results,after/results||1"),
        (COMMIT, "gemm_v2.jsonl gemm_v1.jsonl", "gemm|gemm_v1,gemm_v2||1"),
        (COMMIT, "gemm_3090.jsonl gemm_4090.jsonl", "gemm|gemm_3090,gemm_4090||1"),
        (COMMIT, "gemm.jsonl gemm.jsonl", "gemm|gemm,gemm (2)||1"),
        (COMMIT, "gemm.json gemm.jsonl", "gemm|gemm.json,gemm.jsonl||1"),
        ("", "mm-run1.jsonl mm-run2.jsonl", "mm|mm-run1,mm-run2||1"),
        ("\"rev\":\"main\",", "mm-2026-01-01.csv mm-2026-06-01.csv", "mm|mm-2026-01-01,mm-2026-06-01||1"),
        ("", "new_tokens_1.csv new_tokens_2.csv", "tokens|new_tokens_1,new_tokens_2||1"),
        ("", "baseline/pr-1.csv baseline/pr-2.csv", "pr|baseline/pr-1,baseline/pr-2||1"),
        ("", "old/tp-1.csv old/tp-2.csv new/tp-1.csv", "tp|old/tp-1,old/tp-2,new/tp-1||1"),
        (
            "",
            "ci/run-101/mm.csv ci/run-102/mm.csv pr/run-103/mm.csv",
            "mm|ci/run-101/mm,ci/run-102/mm,pr/run-103/mm||1",
        ),
        ("", "before-8.csv before-16.csv", "results|before-8,before-16||1"),
        ("", "feature/gemm.csv main/gemm.csv", "gemm|main/gemm,feature/gemm||1"),
        ("", "flash/results.csv baseline/results.csv", "results|baseline/results,flash/results||1"),
        ("\"op\":\"a\",", "eager.csv compiled.csv", "a|compiled,eager||1"),
    ] {
        assert_eq!(reading(&open(fields, paths)), expected, "{paths}");
    }
}

#[test]
fn reruns_make_one_side() {
    for (fields, paths, expected) in [
        (COMMIT, "mm_seed3.csv mm_seed7.csv", "mm|5cd8ea4||2"),
        (COMMIT, "2026-03-01/mm.csv 2026-03-02/mm.csv", "mm|5cd8ea4||2"),
        (COMMIT, "v1/trial-1.csv v1/trial-2.csv v2/trial-1.csv v2/trial-2.csv", "results|v1,v2||2"),
        ("", "after-1.csv after-2.csv before-1.csv before-2.csv", "results|before,after||2"),
        ("", "pr/mm-run1.csv pr/mm-run2.csv main/mm-run1.csv main/mm-run2.csv", "mm|main,pr||2"),
    ] {
        let app = open(fields, paths);
        assert_eq!((reading(&app), app.store().runs(PointId(0), Period::ALL).len()), (expected.into(), 2), "{paths}");
    }
}

#[test]
fn each_part_of_a_path_may_be_a_date_a_side_a_device_or_a_benchmark() {
    for (paths, expected) in [
        (
            "2026-03-02/out/a.csv 2026-03-02/out/b.csv 2026-03-01/out/a.csv 2026-03-01/out/c.csv",
            "a,b,c|2026-03-01,2026-03-02||1",
        ),
        (
            "h100/2026-03-01/mm.csv h100/2026-03-02/mm.csv a100/2026-03-02/mm.csv",
            "mm|2026-03-01,2026-03-02|A100,H100|1",
        ),
        ("softmax/results.csv rope/results.csv", "rope,softmax|||1"),
        ("old/rope/out.csv old/norm/out.csv new/rope/out.csv new/norm/out.csv", "norm,rope|old,new||1"),
        (
            "bert-base/2026-01-01.csv bert-base/2026-02-01.csv bert_large/2026-01-01.csv",
            "bert-base,bert_large|2026-01-01,2026-02-01||1",
        ),
        ("lr0.1/out.csv lr0.01/out.csv", "lr0.01,lr0.1|||1"),
        ("gemm_h100.csv gemm_a100.csv", "gemm||A100,H100|1"),
        ("a.csv b.csv a-new.csv b-new.csv", "a,b|original,new||1"),
    ] {
        assert_eq!(reading(&open("", paths)), expected, "{paths}");
    }
}

#[test]
fn a_word_that_repeats_a_setting_names_no_benchmark_and_no_side() {
    let run =
        |path: &'static str, rate: &str| (path, format!("{{\"request_rate\":{rate},\"time_ms\":{}}}", path.len()));
    let files: [(&str, String); 4] = [
        run("old/s-2.5qps.json", "2.5"),
        run("old/s-infqps.json", "\"inf\""),
        run("after/s-2.5qps.json", "2.5"),
        run("after/s-infqps.json", "\"inf\""),
    ];
    assert_eq!(reading(&App::open(&files)), "s|old,after||1");
}

#[test]
fn one_side_keeps_the_commits_that_it_states_apart() {
    let at = |commit: &str, time| sweep(&format!("\"commit\":\"{commit}\",\"op\":\"mm\","), time);
    let files = [
        ("old/x.csv", at("aaa", 1.0)),
        ("old/y.csv", at("bbb", 2.0)),
        ("new/x.csv", at("aaa", 3.0)),
        ("new/y.csv", at("bbb", 4.0)),
    ];
    assert_eq!(reading(&App::open(&files)), "mm|aaa (old),bbb (old),aaa (new),bbb (new)||1");
}

#[test]
fn a_retry_stays_beside_its_commit() {
    let at = |commit: &str, time| sweep(&format!("\"commit\":\"{commit}\","), time);
    let files = [("1/mm.csv", at("a1", 1.0)), ("2/mm.csv", at("b2", 2.0)), ("retry/mm.csv", at("a1", 3.0))];
    assert_eq!(reading(&App::open(&files)), "mm|a1 (1/mm),a1 (retry/mm),b2||1");
}

#[test]
fn rows_in_two_logs_count_once_and_a_true_rerun_twice() {
    let night = |commit: &str, time: f64| {
        (1..=4).map(|m| format!("{commit},{m},{}\n", time * f64::from(m) + 0.25)).collect::<String>()
    };
    let log = |nights: [String; 2]| format!("commit,m,time_ms\n{}", nights.concat());
    let first = ("mm-2026-01-01.csv", log([night("a1", 1.0), night("b2", 2.0)]));
    for (time, expected) in [(2.0, "mm|a1,b2,c3||1"), (2.5, "mm|a1,b2,c3||1,2")] {
        assert_eq!(
            reading(&App::open(&[first.clone(), ("mm-2026-01-02.csv", log([night("b2", time), night("c3", 3.0)]))])),
            expected
        );
    }
    assert_eq!(App::open(&[first.clone(), ("mm-2026-01-02.csv", first.1 + "c3,1,1\n")]).store().files.len(), 1);
}

#[test]
fn a_line_says_what_was_done_and_a_click_changes_it() {
    let mut app = open("", "before-1.csv before-2.csv after-1.csv after-2.csv");
    let expected = "4 files were read as 1 benchmark in 2 revisions. Revisions named by their paths: before and after. 4 files are reruns, and are pooled within their revision.";
    assert_eq!(app.page.combination.as_ref().unwrap().text, expected);
    assert_eq!(reading(app.click("Keep each file apart")), "results|before-1,before-2,after-1,after-2||1");
    assert_eq!(reading(app.click("Pool all as repeats")), "results|||4");
    assert_eq!(reading(app.click("Go by their paths")), "results|before,after||2");

    let mut app = open("", "before/rope.csv before/norm.csv after/rope.csv after/norm.csv");
    assert!(!offers(&app).contains(&"Compare them"));
    assert!(reading(app.go("files=revisions")).starts_with("norm,rope|"));
}

#[test]
fn a_run_is_a_file_a_run_id_or_a_day() {
    let runs = |text: &str| App::of(text).store().runs(PointId(0), Period::ALL).len();
    assert_eq!(runs("m,time_ms\n1,1.5\n1,2.5\n1,3.5\n"), 1);
    assert_eq!(runs("m,run_id,time_ms\n1,a,1.5\n1,a,2.5\n1,b,3.5\n"), 2);
    assert_eq!(runs("m,date,time_ms\n1,2026-01-01 10:00,1.5\n1,2026-01-01 10:01,2.5\n1,2026-01-02 10:00,3.5\n"), 2);
}

#[test]
fn a_grown_log_replaces_its_shorter_self_and_a_copy_adds_nothing() {
    let (short, long) = ("m,time_ms\n1,1.125\n2,2.25\n1,1.3", "m,time_ms\n1,1.125\n2,2.25\n1,1.375\n2,2.5\n");
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(long.as_bytes()).unwrap();
    let files = [("log.csv", short.into()), ("later/log.csv", long.into()), ("log.csv.gz", zipped.finish().unwrap())];
    for order in [[0, 1, 2], [2, 1, 0], [1, 0, 2]] {
        assert_eq!(App::open(&order.map(|at| files[at].clone())).summary(), App::open(&[("log.csv", long)]).summary());
    }
    // Sizes are the same on every run, so equal rows are no sign of one log.
    let sizes = [("2026-03-01.csv", "m,peak_memory_mb\n1,8\n"), ("2026-03-02.csv", "m,peak_memory_mb\n1,8\n2,9\n")];
    assert_eq!(App::open(&sizes).store().revisions.len(), 2);
}

#[test]
fn a_grown_log_that_is_refused_leaves_the_shorter_one() {
    let limits = benchscope_core::import::limits::Limits::with_memory(2000);
    let mut dataset = benchscope_core::dataset::Dataset::new(limits);
    let log = |rows: u32| (0..rows).map(|m| format!("{{\"m\":{m},\"time_ms\":1.125}}\n")).collect::<String>();
    let mut add = |text: String| dataset.add(vec![read_whole("log", &text.as_bytes(), SLICING)]).remove(0);
    assert!(matches!((add(log(2)), add(log(5000))), (Outcome::Added { .. }, Outcome::Refused(_))));
    assert_eq!(dataset.store(&Default::default()).unwrap().measurement_count(), 2);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_paths_pool_without_a_date_a_rerun_or_a_counter(paths in prop::collection::vec("((before|main|a100|h100|x|out|v1|8|é)[-_./]){0,3}(mm|results|after|16|t4)\\.(csv|json)", 2..6), has_commit: bool) {
        let app = open(if has_commit { COMMIT } else { "" }, &paths.join(" "));
        prop_assert!(app.summary().iter().all(|row| row["repeats"] == "1"), "{}", reading(&app));
    }
}

fn files_in(root: &Path, folder: &Path, files: &mut Vec<(String, Vec<u8>)>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files_in(root, &path, files);
        } else {
            files.push((path.strip_prefix(root).unwrap().to_str().unwrap().into(), std::fs::read(path).unwrap()));
        }
    }
}

#[test]
fn the_collected_folders() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases/pooling");
    if !root.is_dir() {
        return println!("skipped: there is nothing in ../shared/cases/pooling");
    }
    let open = |folders: &str| {
        let mut files = Vec::new();
        folders.split(' ').for_each(|folder| files_in(&root.join(folder), &root.join(folder), &mut files));
        App::open(&files.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect::<Vec<_>>())
    };
    const NIGHTS: &str = "2026-03-01,2026-03-02,2026-03-03";
    for (folders, expected) in [
        ("sides_commit", "results|before/results,after/results||3".into()),
        ("vers", "gemm|gemm_v1,gemm_v2||3".into()),
        ("gpu_num", "gemm|gemm_3090,gemm_4090||3".into()),
        ("night4", format!("layernorm,softmax|{NIGHTS}||3")),
        ("night3", format!("gemm|{NIGHTS}|A100,H100|3")),
        ("kernel_dirs", "layernorm,rope,softmax|||3".into()),
        ("gpu_col", "gemm||NVIDIA A100,NVIDIA H100|3".into()),
        ("sides2", "layernorm,softmax|before,after||3".into()),
    ] {
        assert_eq!(reading(&open(folders)), expected);
    }
    let row = open("sides_commit").export(Export::Comparison).pop().unwrap();
    assert_near(number(&row, "base"), 4.11, 0.005);
    assert_near(number(&row, "new"), 5.35, 0.005);
    let two = open("two-a-side");
    assert!(reading(&two).contains("|before,after|") && two.store().runs(PointId(0), Period::ALL).len() == 2);
    assert_eq!(open("grow1 grow2").summary(), open("grow2").summary());
    assert_eq!(open("d").store().measurement_count(), 12);
    assert!(!offers(&open("sides2")).contains(&"Compare them"));
    assert_eq!(open("vllm-default-names").store().benchmark_codes().count(), 1);
}
