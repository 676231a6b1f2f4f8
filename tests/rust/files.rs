//! How several files combine.

use crate::support::*;
use benchscope_core::{
    dataset::{Outcome, read_whole},
    state::View,
};
use benchscope_page::engine::Request;

fn sweep(extra: &str, time: f64) -> String {
    [1, 2].map(|m| format!("{{{extra}\"m\":{m},\"time_ms\":{time}}}\n")).concat()
}

fn revisions(app: &App) -> Vec<&str> {
    app.store().revisions.iter().map(|revision| revision.label.as_str()).collect()
}

#[test]
fn files_that_share_configurations_become_revisions_whatever_the_order_of_the_drop() {
    let app = App::open(&[("after.jsonl", sweep("", 2.0)), ("before.jsonl", sweep("", 1.0))]);
    assert_eq!((revisions(&app), app.page.state.view), (vec!["before", "after"], Some(View::Compare)));
    assert_eq!(
        revisions(&App::open(&[("mm-10.jsonl", sweep("", 2.0)), ("mm-9.jsonl", sweep("", 1.0))])),
        ["mm-9", "mm-10"]
    );
    let dated = [
        ("mm-1.jsonl", sweep("\"date\":\"2026-02-02\",", 2.0)),
        ("mm-2.jsonl", sweep("\"date\":\"2026-02-01\",", 1.0)),
    ];
    assert_eq!(revisions(&App::open(&dated)), ["mm-2", "mm-1"]);
}

#[test]
fn equal_revisions_are_repeats_only_if_the_names_are_those_of_reruns() {
    let open = |a, b| App::open(&[(a, sweep("\"rev\":\"abc\",", 1.0)), (b, sweep("\"rev\":\"abc\",", 2.0))]);
    assert_eq!(open("mm-run1.jsonl", "mm-run2.jsonl").summary()[0]["repeats"], "2");
    assert_eq!(revisions(&open("mm-new.jsonl", "mm-old.jsonl")), ["mm-old", "mm-new"]);
}

#[test]
fn files_of_one_run_each_form_one_sweep() {
    let app = App::open(&[("run-1.json", "{\"m\":1,\"time_ms\":1}"), ("run-2.json", "{\"m\":2,\"time_us\":3000}")]);
    assert_eq!(revisions(&app), [""]);
    assert_eq!(app.plot("scaling").unwrap().traces[0].marks.iter().map(|mark| mark.y).collect::<Vec<_>>(), [1.0, 3.0]);
}

#[test]
fn a_metric_keeps_its_name_and_unit_beside_another_benchmark() {
    let app = App::open(&[("norm.csv", "m,time_ms\n1,2\n"), ("sum.csv", "m,time_us\n1,2\n")]);
    assert_eq!(app.summary().iter().map(|row| row["metric"].as_str()).collect::<Vec<_>>(), ["time_ms", "time_us"]);
}

#[test]
fn files_of_other_names_stay_apart_until_one_click() {
    let mut app = App::open(&[("my-branch.jsonl", sweep("", 2.0)), ("main.jsonl", sweep("", 1.0))]);
    assert_eq!(app.summary()[0]["benchmark"], "main");
    assert_eq!(app.click("Compare them").panel("headline").title, "my-branch against main");
    assert_eq!(app.go("merge.main=my-branch&files=auto").summary()[0]["benchmark"], "my-branch");
}

#[test]
fn revisions_go_by_sequence_then_version_then_earliest_run() {
    assert_eq!(revisions(&App::of("rev,build_number,date,time_ms\nb,2,2026-01-01,1\na,1,2026-01-02,1\n")), ["a", "b"]);
    assert_eq!(revisions(&App::of("rev,time_ms\nv0.5.10,1\nv0.5.8,1\n")), ["v0.5.8", "v0.5.10"]);
    assert_eq!(revisions(&App::of("rev,date,time_ms\nb,2026-01-02,1\na,2026-01-09,1\na,2026-01-01,1\n")), ["a", "b"]);
}

#[test]
fn the_same_bytes_add_nothing_and_a_refusal_or_removal_leaves_the_rest() {
    let mut app = App::of(sweep("", 1.0));
    let before = app.summary();
    let table = |text: &str| read_whole("other", &text.as_bytes(), SLICING);
    let outcomes = app.engine.add(vec![table(&sweep("", 1.0)), table("{\"a\":\"b\"}"), table(&sweep("", 5.0))]);
    let [Outcome::Duplicate(_), Outcome::Refused(_), Outcome::Added { hash, .. }] = outcomes[..] else {
        panic!("{outcomes:?}")
    };
    app.engine.handle(Request::Remove(hash), &[]);
    assert_eq!(app.go("").summary(), before);
}
