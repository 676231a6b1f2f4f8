//! The order of loads, queries, cancellations and restarts.

use crate::tab::*;
use benchscope_core::state::View;
use benchscope_report::{
    link::{Link, Param},
    model::Export,
};
use std::cell::Cell;

#[test]
fn changes_during_a_query_make_one_more_and_only_its_page_is_shown() {
    let mut tab = Tab::with_sweep();
    let (queries, pages) = (tab.host.queries.get(), tab.host.shown.borrow().len());
    tab.host.is_held.set(true);
    tab.set(Param::View, "data");
    tab.set(Param::View, "explore");
    tab.set(Param::Metric, "tflops");
    assert!(tab.pool.run_until(tab.session.detail("scaling".into(), (0, 0))).is_none());
    tab.release();
    assert_eq!((tab.host.queries.get() - queries, tab.host.shown.borrow().len() - pages), (2, 1));
    assert_eq!(tab.page().unwrap().state.chart.metric.as_deref(), Some("tflops"));
    assert_eq!(
        tab.host.history.borrow().iter().map(|(link, _)| link.contains("tflops")).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn cancelling_ends_the_load_and_those_that_wait_and_keeps_the_open_files() {
    let mut tab = Tab::with_sweep();
    tab.host.is_held.set(true);
    tab.open("first.csv", OTHER);
    tab.open("second.csv", "k,watts\n1,5\n");
    tab.session.cancel();
    tab.release();
    assert_eq!((tab.names(), tab.alerts()), (vec!["sweep.csv".to_owned()], String::new()));
    tab.open("third.csv", OTHER);
    assert_eq!(tab.names(), ["sweep.csv", "third.csv"]);
}

#[test]
fn a_refused_file_and_a_duplicate_are_named_and_change_nothing() {
    let mut tab = Tab::with_sweep();
    let queries = tab.host.queries.get();
    tab.open("copy.csv", SWEEP);
    tab.open("empty.csv", "");
    assert!(tab.host.notices.borrow()[0].contains("copy.csv") && tab.alerts().contains("empty.csv"));
    assert_eq!((tab.names().len(), tab.host.queries.get()), (1, queries));
}

#[test]
fn a_stopped_engine_comes_back_with_its_files_and_view() {
    let mut tab = Tab::with_sweep();
    tab.host.has_stopped.set(true);
    tab.set(Param::Metric, "tflops");
    assert_eq!(tab.page().unwrap().state.chart.metric.as_deref(), Some("tflops"));
    assert!(tab.names() == ["sweep.csv"] && tab.alerts().contains("It was restarted"));
    assert!(tab.pool.run_until(tab.session.export(Export::Summary)).unwrap().starts_with(b"benchmark,"));
}

#[test]
fn a_view_that_stops_the_engine_twice_gives_way_to_the_first_view() {
    let mut tab = Tab::with_sweep();
    tab.host.is_fatal.set(|link| link.state.view == Some(View::History));
    tab.set(Param::View, "history");
    assert_eq!((tab.page().unwrap().state.view, tab.names().len()), (Some(View::Explore), 1));
}

#[test]
fn an_engine_that_always_stops_ends_on_the_first_screen() {
    thread_local!(static LEFT: Cell<u32> = const { Cell::new(3) });
    let mut tab = Tab::with_sweep();
    tab.host.is_fatal.set(|_| LEFT.replace(LEFT.get().saturating_sub(1)) > 0);
    tab.set(Param::View, "data");
    assert!(tab.page().is_none() && tab.names().is_empty() && tab.alerts().contains("again and again"));
    tab.open("sweep.csv", SWEEP);
    assert!(tab.page().is_some());
}

#[test]
fn a_load_that_stops_the_engine_is_named_and_the_open_files_come_back() {
    let mut tab = Tab::with_sweep();
    tab.host.has_stopped.set(true);
    tab.open("huge.csv", OTHER);
    assert!(tab.names() == ["sweep.csv"] && tab.page().is_some() && tab.alerts().contains("huge.csv was not opened"));
}

#[test]
fn a_link_waits_for_its_files_and_says_when_one_differs() {
    let mut first = Tab::with_sweep();
    first.set(Param::Metric, "tflops");
    for (text, differs) in [(SWEEP.to_owned(), false), (format!("{SWEEP}3,3,7\n"), true)] {
        let mut tab = Tab::new();
        tab.paste(&first.session.link().fragment());
        assert_eq!(tab.host.asked_for.borrow()[0].name, "sweep.csv");
        tab.open("sweep.csv", &text);
        assert_eq!(tab.page().unwrap().state.chart.metric.as_deref(), Some("tflops"));
        assert_eq!(
            (tab.host.asked_for.borrow().len(), tab.host.notices.borrow().concat().contains("differs")),
            (0, differs)
        );
    }
}

#[test]
fn closing_the_last_file_returns_to_the_first_screen() {
    let mut tab = Tab::with_sweep();
    let hash = tab.session.files()[0].hash;
    tab.session.remove(hash);
    tab.pool.run_until_stalled();
    assert_eq!((tab.page().is_none(), tab.session.link()), (true, Link::default()));
}
