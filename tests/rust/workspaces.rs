//! Nothing that a user has opened is lost, mixed with other data, or kept after it is forgotten.

use crate::{support::seeded, tab::*};
use benchscope_page::{session::Input, workspace::Workspace};
use benchscope_report::link::{Param, pack};
use proptest::prelude::*;
use std::{collections::BTreeMap, rc::Rc};

fn results(time: usize) -> String {
    format!("m,time_ms,tflops\n1,{time}.5,1\n2,{time}.75,2\n")
}

fn link_with(text: &str) -> String {
    format!("v=1&metric=tflops&pack={}", pack::pack(&vec![("sweep.csv".into(), text.into())]))
}

fn open_many(tab: &mut Tab, numbers: std::ops::Range<usize>) {
    let inputs = numbers.map(|at| Input::new(format!("night-{at}.csv"), results(at))).collect();
    tab.act(|session| session.open(async { inputs }));
}

fn reopen(tab: &mut Tab, workspace: &Workspace) {
    tab.act(|session| session.reopen(&workspace.id, &workspace.fragment));
}

#[test]
fn a_link_with_data_opens_alone_and_back_returns() {
    for is_absent in [false, true] {
        let mut tab = Tab::new();
        tab.host.profile.is_absent.set(is_absent);
        let before = tab.open("sweep.csv", &results(10)).summary();
        let first = tab.paste(&link_with(&results(30))).summary();
        assert!(first.contains(",1,30.5,") && tab.names() == ["sweep.csv"]);
        assert!(tab.paste(&link_with(&results(50))).summary().contains(",1,50.5,"));
        assert_eq!((tab.back().summary(), tab.back().summary()), (first, before));
        assert_eq!(tab.host.listed.borrow().iter().map(|listed| listed.is_saved).collect::<Vec<_>>(), [!is_absent; 3]);
    }
}

#[test]
fn the_address_keeps_a_links_data_until_it_is_saved() {
    assert!(!Tab::new().paste(&link_with(SWEEP)).address().contains("pack="));
    let mut tab = Tab::new();
    tab.host.profile.is_absent.set(true);
    let summary = tab.paste(&link_with(SWEEP)).set(Param::Metric, "time_ms").summary();
    assert_eq!((tab.reload().summary(), tab.page().unwrap().state.chart.metric), (summary, Some("time_ms".into())));
}

#[test]
fn the_right_file_replaces_a_wrong_one_of_its_name() {
    let mut sender = Tab::with_sweep();
    let mut tab = Tab::new();
    tab.paste(&sender.set(Param::Metric, "tflops").address()).open("sweep.csv", &results(7)).open("sweep.csv", SWEEP);
    assert_eq!((tab.names(), tab.summary(), tab.address()), (sender.names(), sender.summary(), sender.address()));
    assert_eq!(tab.act(|session| session.undo()).names(), ["sweep.csv", "sweep (2).csv"]);
}

#[test]
fn a_links_view_waits_for_all_its_files_across_a_reload() {
    let mut sender = Tab::new();
    sender.open("old.csv", &results(1)).open("new.csv", &results(2)).set(Param::Base, "new").set(Param::New, "old");
    let mut tab = Tab::new();
    tab.paste(&sender.address()).open("old.csv", &results(1)).reload();
    assert_eq!(tab.host.asked_for.borrow()[0].name, "new.csv");
    assert_eq!(tab.open("new.csv", &results(2)).address(), sender.address());
}

#[test]
fn a_link_that_lost_its_data_says_so() {
    assert!(Tab::new().paste("v=1&view=explore&x=m&met").notices().contains("cut short"));
    assert_eq!(Tab::new().paste("view=compare").notices(), "");
}

#[test]
fn a_workspace_keeps_its_identity_and_none_is_pushed_out() {
    let mut tab = Tab::new();
    for at in 0..20 {
        tab.act(|session| session.start_anew()).open("pasted.csv", &results(at));
    }
    let id = tab.id();
    open_many(&mut tab, 100..110);
    (0..7).for_each(|_| drop(tab.remove(0).id()));
    let profile = &tab.host.profile;
    assert_eq!((tab.id(), profile.workspaces().len(), profile.files.borrow().len()), (id, 20, 19 + 4));
}

#[test]
fn remove_can_be_undone_and_forget_leaves_nothing() {
    let mut tab = Tab::with_sweep();
    let before = (tab.open("other.csv", OTHER).set(Param::View, "data").summary(), tab.page().unwrap().state, tab.id());
    tab.remove(0).act(|session| session.undo());
    assert_eq!((tab.summary(), tab.page().unwrap().state, tab.id()), before);
    assert_eq!(tab.remove(0).remove(0).act(|session| session.undo()).names(), ["sweep.csv"]);

    tab.open("other.csv", OTHER)
        .remove(0)
        .act(|session| session.forget(before.2.unwrap()))
        .act(|session| session.undo());
    assert!(tab.page().is_none() && tab.back().page().is_none());
    assert_eq!((tab.host.profile.records.borrow().len(), tab.host.profile.files.borrow().len()), (0, 0));
}

#[test]
fn another_tabs_files_stay_out_of_this_one() {
    let mut first = Tab::new();
    open_many(&mut first, 0..60);
    let mut second = Tab::of(&first.host.profile);
    assert_eq!(second.paste(&first.address()).names().len(), 60);
    open_many(&mut second, 60..160);
    assert_eq!((first.reload().names().len(), second.reload().names().len()), (60, 160));
}

#[test]
fn two_tabs_on_one_workspace_lose_neither_change() {
    let mut first = Tab::with_sweep();
    let mut second = Tab::of(&first.host.profile);
    reopen(&mut second, &first.host.profile.workspaces()[0]);
    first.open("a.csv", &results(1));
    second.set(Param::View, "data").open("b.csv", &results(2));
    assert_eq!([first.reload().names(), second.reload().names()], [["sweep.csv", "a.csv"], ["sweep.csv", "b.csv"]]);
}

#[test]
fn a_newer_night_moves_a_reopened_view_on() {
    let mut tab = Tab::new();
    open_many(&mut tab, 1..3);
    assert!(tab.reload().open("night-3.csv", &results(3)).address().contains("base=night-2&new=night-3"));
}

#[test]
fn a_name_lasts() {
    let mut tab = Tab::with_sweep();
    tab.act(|session| session.rename(" Tuning ")).reload().open("other.csv", OTHER);
    assert_eq!(tab.host.profile.workspaces().iter().map(Workspace::title).collect::<Vec<_>>(), ["Tuning"]);
}

#[test]
fn full_storage_deletes_nothing_until_the_user_makes_room() {
    let mut tab = Tab::with_sweep();
    let (old, profile) = (tab.id().unwrap(), &tab.host.profile);
    profile.most_workspaces.set(Some(1));
    tab.act(|session| session.start_anew()).open("other.csv", OTHER);
    assert!(tab.notices().contains("storage is full") && profile.workspaces()[0].id == old);
    assert_eq!(tab.act(|session| session.forget(old)).reload().names(), ["other.csv"]);
}

#[test]
fn a_file_that_fails_to_reopen_stays_in_its_workspace() {
    let mut tab = Tab::with_sweep();
    let profile = &tab.open("other.csv", OTHER).host.profile;
    profile.files.borrow_mut().values_mut().next().unwrap().clear();
    assert_eq!((tab.reload().set(Param::View, "data").names().len(), profile.workspaces()[0].files.len()), (1, 2));
}

#[test]
fn a_version_1_workspace_opens_whole_and_keeps_its_place() {
    let (profile, key) = (Rc::new(Profile::default()), "bd69c9414c8d0887");
    profile.records.borrow_mut().insert(key.into(), include_str!("../fixtures/v1/workspace.json").into());
    profile.files.borrow_mut().insert(key.into(), include_bytes!("../fixtures/v1/matmul.jsonl").into());
    let (mut tab, stored) = (Tab::of(&profile), profile.workspaces().remove(0));
    reopen(&mut tab, &stored);
    assert_eq!(tab.address(), stored.fragment);
    tab.open("other.csv", OTHER);
    assert_eq!(
        profile.workspaces().iter().map(|workspace| (&*workspace.id, workspace.files.len())).collect::<Vec<_>>(),
        [(key, 2)]
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn two_tabs_lose_no_workspace_and_change_none_that_they_do_not_touch(steps in prop::collection::vec((0..2usize, 0..12u8, 0..50usize), 1..25)) {
        let profile = Rc::new(Profile::default());
        let mut tabs = [Tab::of(&profile), Tab::of(&profile)];
        // The summary of each saved workspace, as a tab of its own would show it.
        let summaries = || {
            let copy = || Rc::new(Profile::copy_of(&profile));
            let summary = |workspace: Workspace| {
                let mut tab = Tab::of(&copy());
                reopen(&mut tab, &workspace);
                (workspace.id, tab.summary())
            };
            profile.workspaces().into_iter().map(summary).collect::<BTreeMap<_, _>>()
        };
        let mut before = summaries();
        for (step, (which, action, choice)) in steps.into_iter().enumerate() {
            let (other_address, saved) = (tabs[1 - which].address(), profile.workspaces());
            let (tab, chosen) = (&mut tabs[which], saved.get(choice % saved.len().max(1)));
            let (mut touched, mut forgotten, count) = (None, None, tab.names().len());
            match (action, chosen) {
                (0..=2, _) => touched = tab.open(["a.csv", "b.csv", "night-1.csv"][choice % 3], &results(step)).id(),
                (3, _) if count > 0 => touched = tab.remove(choice % count).id(),
                (4, _) => touched = tab.act(|session| session.undo()).id(),
                (5, _) => drop(tab.paste(&link_with(&results(choice))).id()),
                (6, _) => drop(tab.paste(&other_address).id()),
                (7, _) => drop(tab.reload().id()),
                (8, _) => drop(tab.back().id()),
                (9, Some(workspace)) => reopen(tab, workspace),
                (10, Some(workspace)) => forgotten = Some(&workspace.id).inspect(|&id| drop(tab.act(|session| session.forget(id.clone())).id())),
                _ => drop(tab.act(|session| session.start_anew()).id()),
            }
            let after = summaries();
            for (id, summary) in &before {
                prop_assert_eq!(after.contains_key(id), Some(id) != forgotten);
                prop_assert!(Some(id) == forgotten || Some(id) == touched.as_ref() || after[id] == *summary);
            }
            if let Some(id) = touched.filter(|_| tab.names().len() != count && !tab.names().is_empty()) {
                prop_assert_eq!(&after[&id], &tab.summary());
            }
            prop_assert!(after.values().all(|summary| !summary.is_empty()));
            prop_assert!(profile.files.borrow().keys().all(|hash| profile.workspaces().iter().any(|workspace| workspace.has(hash))));
            before = after;
        }
    }
}
