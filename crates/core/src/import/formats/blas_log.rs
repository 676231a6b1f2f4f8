//! The console output of `hipblaslt-bench` and `rocblas-bench`, where each header describes the next line alone.

use super::{Format, Reader, Rows};
use crate::{column::Role, text::words::listed};

pub static FORMAT: Format = Format {
    name: "hipBLASLt or rocBLAS",
    recognises: |head| memchr::memmem::find(head.as_bytes(), b"-Gflops").is_some() && head.lines().any(is_header),
    reader: Reader::Text(read),
};

fn is_header(line: &str) -> bool {
    !line.contains('{') && [",hipblaslt-Gflops", ",rocblas-Gflops"].iter().any(|name| line.contains(name))
}

/// Writes a column that describes the problem.
pub fn put_key(name: &str, cell: &str, rows: &mut Rows) {
    let role = match name {
        _ if listed("m n k M N K batch_count", name) => Role::Axis,
        "function" => Role::Benchmark,
        "gcnArchName" => Role::Hardware,
        // These follow from the shape, or are an outcome of tuning.
        _ if ["ld", "stride_", "solution", "kernel", "CUs", "cold_iters", "hot_iters"]
            .iter()
            .any(|start| name.starts_with(start)) =>
        {
            Role::Note
        }
        _ => Role::Tag,
    };
    rows.put(role, name, cell);
}

/// The unit of a column that holds a result.
pub fn unit(name: &str) -> Option<&'static str> {
    match name.rsplit(['-', '_']).next()? {
        "Gflops" | "gflops" => Some("GFLOP/s"),
        "GB/s" => Some("GB/s"),
        "us" | "us/iter" => Some("us"),
        _ => name.contains("error").then_some(""),
    }
}

fn read(text: &str, rows: &mut Rows) {
    let (mut header, mut revision, mut device) = (None::<String>, String::new(), String::new());
    rows.each_line(text, |line, rows| {
        if is_header(line) {
            header = Some(line.split_once("]:").map_or(line, |(_, names)| names).into());
        } else if let Some(names) = header.take_if(|_| !line.is_empty()) {
            if names.split(',').count() != line.split(',').count() {
                return rows.skip("not as many cells as its header has");
            }
            rows.put(Role::Revision, "git version", &revision);
            rows.put(Role::Hardware, "device", if names.contains("gcnArchName") { "" } else { &device });
            for (name, cell) in names.split(',').map(str::trim).zip(line.split(',')) {
                match unit(name) {
                    Some(unit) => rows.metric(name, unit, cell),
                    None => put_key(name, cell, rows),
                }
            }
            rows.end();
        } else if let Some((key, value)) = line.split_once(':') {
            if key.to_lowercase().ends_with("git version") {
                revision = value.trim().into();
            } else if key.trim() == "Device ID 0" {
                device = value.trim().into();
            }
        }
    });
}
