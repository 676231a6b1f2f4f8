//! The summaries of `hipblaslt-perf`.

use super::{Format, Reader, blas_log, sample_summary};

pub static FORMAT: Format = Format {
    name: "hipblaslt-perf",
    recognises: |head| head.lines().take(20).any(|line| line.contains(",sample_num,mean_")),
    reader: Reader::Text(|text, rows| {
        sample_summary::read(text, rows, blas_log::put_key, |name| (name, blas_log::unit(name).unwrap_or_default()));
    }),
};
