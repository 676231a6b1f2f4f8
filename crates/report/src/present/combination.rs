//! The line that says how several files were combined, with the other ways to combine them.

use crate::{
    link::{Edit, Key, Param},
    model::Item,
    wording::{number::counted, phrase},
};
use benchscope_core::{
    column::Field,
    state::View,
    store::{Combine, Store},
};

/// The revisions that the line names.
const MOST_NAMED: usize = 4;

/// `None` for one file.
pub fn line(store: &Store, combine: Combine) -> Option<Item> {
    if store.files.len() < 2 {
        return None;
    }
    let benchmarks = store.benchmark_codes().count();
    let sides: Vec<&str> =
        store.revisions.iter().filter(|revision| revision.from_file).map(|revision| revision.short.as_str()).collect();
    let reruns = store.files.iter().filter(|file| file.is_rerun).count();

    let mut text = format!("{} were read as {}", counted(store.files.len(), "file"), counted(benchmarks, "benchmark"));
    if let Some(devices) =
        store.find_dim(&Field::Hardware).map(|dim| store.dim(dim).values().count()).filter(|&count| count > 1)
    {
        text += &format!(" on {}", counted(devices, "device"));
    }
    if store.revisions.len() > 1 {
        text += &format!(" in {}", counted(store.revisions.len(), "revision"));
    }
    text += ".";
    if !sides.is_empty() {
        text += &format!(" Revisions named by their paths: {}.", phrase::first_of(&sides, MOST_NAMED));
    }
    let copies = store.files.iter().map(|file| file.copies).sum();
    if copies > 0 {
        text += &format!(" They have {} in common, counted once.", counted(copies, "measurement"));
    }
    if reruns > 0 && combine == Combine::Repeats {
        text += " They are all pooled as repeats, by choice, and so is any that is added.";
    } else if reruns > 0 {
        text += &format!(" {} are reruns, and are pooled within their revision.", counted(reruns, "file"));
    }
    if store.look_alike {
        text += " They have the same fields and shapes.";
    }

    let choose =
        |combine: Combine| vec![Edit::set(Param::Combine, &combine), Edit::Clear(Key::Filter(Field::Benchmark))];
    let compare = [choose(Combine::Revisions), vec![Edit::set(Param::View, &View::Compare)]].concat();
    let offers = [
        (store.look_alike, "Compare them", compare),
        (reruns > 0, "Keep each file apart", choose(Combine::Revisions)),
        (sides.len() > 1, "Pool all as repeats", choose(Combine::Repeats)),
        (
            combine == Combine::Auto && reruns == 0 && benchmarks < store.files.len(),
            "Make each a benchmark",
            choose(Combine::Benchmarks),
        ),
        (combine != Combine::Auto, "Go by their paths", choose(Combine::Auto)),
    ];
    let offered = offers.into_iter().filter(|(applies, ..)| *applies);
    Some(offered.fold(Item::new(text), |item, (_, label, edits)| item.offering(label, edits)))
}
