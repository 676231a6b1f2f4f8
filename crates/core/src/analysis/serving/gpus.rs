//! How many GPUs a run had.

use crate::{
    column::Field,
    store::{ConfigId, Store},
    text::words::{key, listed},
};

/// From a setting such as `tensor_parallel_size`, or from hardware such as `4xL40S`.
pub fn gpu_count(store: &Store, config: ConfigId) -> Option<f64> {
    let setting = |names: &str| {
        let mut dims = store.dims.iter().filter(|dim| listed(names, &key(dim.name())));
        dims.find_map(|dim| dim.label(config).parse::<f64>().ok())
    };
    let from_hardware = || {
        let (count, _) = store.dim(store.find_dim(&Field::Hardware)?).label(config).split_once(['x', '×'])?;
        count.trim().parse().ok()
    };
    let from_parallelism = || {
        let pipeline = setting("pp pp_size pipeline_parallel_size").unwrap_or(1.0);
        let data = setting("dp dp_size data_parallel_size").unwrap_or(1.0);
        Some(setting("tp tp_size tensor_parallel_size")? * pipeline * data)
    };
    let count = setting("gpus num_gpus n_gpus gpu_count").or_else(from_hardware).or_else(from_parallelism);
    count.filter(|&count| count >= 1.0 && count.is_finite())
}
