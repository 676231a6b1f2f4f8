//! Liger Kernel's `all_benchmark_data.csv`, in which a row names both its metric and its axis.

use crate::{column::Role, roles::Profile};

pub static PROFILE: Profile = Profile {
    name: "Liger",
    needs: "kernel_name kernel_provider x_name x_value y_value_50",
    roles: &[
        ("kernel_name", Role::Benchmark),
        ("kernel_provider kernel_operation_mode", Role::Tag),
        ("metric_name", Role::MetricName),
        ("metric_unit", Role::Unit),
        ("y_value_50", Role::Value),
        ("x_name", Role::AxisName),
        ("x_value", Role::AxisValue),
        ("liger_version", Role::Revision),
        ("timestamp", Role::Date),
        ("gpu_name", Role::Hardware),
        ("x_label y_value_*", Role::Note),
        ("*", Role::Setting),
    ],
    strip: "extra_benchmark_config_str. kernel_",
    ..Profile::NONE
};
