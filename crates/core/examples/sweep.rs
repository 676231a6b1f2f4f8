//! Writes the synthetic matmul sweep to standard output, as JSONL or with `--csv` as CSV.
//!
//!     cargo run --release --example sweep -- --revisions=40 --repeats=5 --seed=1

use benchscope_core::synthetic::matmul::{Sweep, csv_header, push_csv, push_json};
use std::{
    error::Error,
    io::{BufWriter, Write},
};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut sweep, mut as_csv) = (Sweep::default(), false);
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--csv", "") => as_csv = true,
            ("--revisions", count) => sweep.revisions = count.parse()?,
            ("--repeats", count) => sweep.repeats = count.parse()?,
            ("--machines", count) => sweep.machines = count.parse()?,
            ("--seed", seed) => sweep.seed = seed.parse()?,
            ("--inner-sizes", sizes) => {
                sweep.inner_sizes = sizes.split(',').map(str::parse).collect::<Result<_, _>>()?
            }
            _ => return Err(format!("unknown option {argument}").into()),
        }
    }
    let (mut out, mut line, mut result) = (BufWriter::new(std::io::stdout().lock()), String::new(), Ok(()));
    if as_csv {
        out.write_all(csv_header().as_bytes())?;
    }
    sweep.each_row(|texts, numbers| {
        line.clear();
        if as_csv {
            push_csv(&mut line, texts, numbers);
        } else {
            push_json(&mut line, texts, numbers);
        }
        if result.is_ok() {
            result = out.write_all(line.as_bytes());
        }
    });
    Ok(result.and_then(|()| out.flush())?)
}
