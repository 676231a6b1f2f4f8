//! llama.cpp's `llama-bench`, as JSON, JSONL or CSV.

use crate::{column::Role, roles::Profile};

pub static PROFILE: Profile = Profile {
    name: "llama-bench",
    needs: "build_commit n_prompt n_gen avg_ts",
    benchmark: Some("prompt and generation"),
    benchmark_where_zero: &[("n_gen", "prompt processing"), ("n_prompt", "text generation")],
    roles: &[
        ("build_commit", Role::Revision),
        ("build_number", Role::Order),
        ("test_time", Role::Date),
        ("gpu_info", Role::Hardware),
        ("n_prompt n_gen n_depth n_batch n_ubatch n_threads n_gpu_layers n_cpu_moe", Role::Axis),
        ("samples_* avg_* stddev_*", Role::Metric),
        ("model_size model_n_params", Role::Note),
        ("cpu_* model_* backends type_* flash_attn *split* poll main_gpu no_* use_* embeddings devices", Role::Tag),
        ("defrag_thold tensor_* fit_*", Role::Tag),
    ],
    units: &[("*_ts", "tok/s")],
    first: "samples_ts avg_ts n_prompt n_gen",
    summaries: &[("avg_ts stddev_ts", "samples_ts"), ("avg_ns stddev_ns", "samples_ns")],
    ..Profile::NONE
};
