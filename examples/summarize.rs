//! Prints the Summary CSV of some files, or with `--roles` what each column was taken for.
//!
//!     cargo run --release --example summarize -- results.jsonl

use benchscope_core::import::Assembly;
use benchscope_core::import::Slicing;
use benchscope_core::import::read_whole;
use benchscope_page::engine::Engine;
use benchscope_page::engine::Outcome;
use benchscope_report::export::Export;
use std::collections::BTreeMap;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, paths): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let mut engine = Engine::default();
    for path in &paths {
        let table = read_whole(path, &&std::fs::read(path)?[..], Slicing::default());
        if let [Outcome::Refused(refusal)] = &engine.add(vec![table.map(Assembly::Table)])[..] {
            return Err(format!("{path} was not opened: {refusal}").into());
        }
    }
    let page = engine.page(Default::default(), &BTreeMap::new()).ok_or("name at least one file")?;
    page.notices.iter().chain(&page.status).for_each(|item| eprintln!("{}", item.text));
    match engine.store() {
        Some(store) if flags.iter().any(|flag| flag == "--roles") => {
            store
                .plans
                .iter()
                .flat_map(|plan| &plan.columns)
                .for_each(|column| println!("{}\t{:?}\t{}", column.column, column.role, column.reason));
        }
        _ => print!("{}", engine.export(Export::Summary)),
    }
    Ok(())
}
