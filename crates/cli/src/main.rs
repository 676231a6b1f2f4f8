//! The `benchscope` command. It reads files and prints; every answer comes from the crates that the page uses.

mod arguments;
mod commands;
mod failure;
mod inputs;
mod load;
mod messages;
mod sides;
mod terminal;

use arguments::Arguments;
use clap::Parser;
use failure::Failure;
use std::{
    io::{ErrorKind, Write},
    process::ExitCode,
};

/// For wrong usage and refused files. Clap exits with it too.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    match commands::run(&Arguments::parse().command).and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            messages::error(&failure);
            ExitCode::from(FAILED)
        }
    }
}

fn print(text: &str) -> Result<(), Failure> {
    match std::io::stdout().write_all(text.as_bytes()).and_then(|()| std::io::stdout().flush()) {
        // The reader, such as `head`, has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(Failure::Output),
    }
}
