//! [`ViewState`], the only source of what is shown, and the edits that change it.

mod edit;
mod fragment;
mod value;

use crate::{column::Field, store::Reading};
pub use edit::{Edit, Key};
pub use fragment::{FORMAT_VERSION, Link, encode};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
pub use value::{Day, Span, Value};

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $first:ident $(, $other:ident)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum $name {
            #[default]
            $first,
            $($other),*
        }

        impl value::Word for $name {}
    )*};
}

choices! {
    View { Explore, Compare, History, Serving, Data }
    Scale { Auto, Linear, Log }
    /// Whether the heatmap ignores the axis filters.
    Scope { Sweep, Filtered }
    /// What colours the heatmap.
    Shade { Rho, Effect }
    /// What a point of a history stands for.
    Bucket { Revision, Hour, Day, Week }
    /// Whether a history draws one geomean or a line for each configuration.
    Lines { Auto, Geomean, Each }
}

/// Lists each single-valued parameter once: its field, its type and default, its [`Param`] and its name in a link.
macro_rules! parameters {
    ($($(#[$doc:meta])* $field:ident: $kind:ty $(= $default:expr)?, $param:ident $key:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct ViewState {
            /// An empty list keeps all values. In Explore, a field with no entry is chosen from the data.
            pub filters: BTreeMap<Field, Vec<String>>,
            /// Axis filters that the next anchor must lie within, and then replaces. It lasts for one query.
            pub anchor_within: Vec<Field>,
            pub reading: Reading,
            /// The most that each latency may be in Serving, by metric.
            pub limits: BTreeMap<String, f64>,
            /// The user's changes to the serving baselines, by figure.
            pub references: BTreeMap<String, f64>,
            $($(#[$doc])* pub $field: $kind,)*
        }

        impl Default for ViewState {
            fn default() -> Self {
                Self {
                    filters: BTreeMap::new(),
                    anchor_within: Vec::new(),
                    reading: Reading::default(),
                    limits: BTreeMap::new(),
                    references: BTreeMap::new(),
                    $($field: parameters!(@default $($default)?),)*
                }
            }
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Param {
            $($param),*
        }

        impl Param {
            pub const ALL: &[Self] = &[$(Self::$param),*];

            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$param => $key),*
                }
            }
        }

        impl ViewState {
            /// A parameter as a link writes it, before percent-encoding.
            pub fn get(&self, param: Param) -> Vec<String> {
                match param {
                    $(Param::$param => self.$field.write()),*
                }
            }

            /// `None` restores the default. Returns `None`, and changes nothing, if the value is not valid.
            fn set_param(&mut self, param: Param, items: Option<&[String]>) -> Option<()> {
                match param {
                    $(Param::$param => self.$field = items.map_or(Some(parameters!(@default $($default)?)), Value::read)?),*
                }
                Some(())
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

parameters! {
    view: Option<View>, View "view";
    x: Option<String>, X "x";
    metric: Option<String>, Metric "metric";
    from: Option<Day>, From "from";
    to: Option<Day>, To "to";
    /// The filters that Explore chose for itself. They bind no other view.
    pinned: Vec<Field>, Pinned "pinned";
    /// Also list the metrics that the catalogue hides.
    hidden: bool, Hidden "hidden";
    /// The point whose repeats are open.
    point: Option<String>, Point "point";

    baseline: Option<String>, Baseline "baseline";
    x_scale: Scale, XScale "xscale";
    y_scale: Scale, YScale "yscale";
    /// The series chosen where there are too many.
    series: Vec<String>, Series "series";
    /// The series that holds each colour.
    colors: Vec<String>, Colors "colors";
    /// Draws a small chart for each value of this field.
    split: Option<Field>, Split "split";
    fits: bool, Fits "fits";
    group: Option<String>, Group "group";
    scope: Scope, Scope "scope";
    shade: Shade, Shade "shade";
    min_configs: usize = 12, MinConfigs "min_configs";
    min_values: usize = 3, MinValues "min_values";
    cell_axis: Option<String>, CellAxis "cell_axis";
    cell_metric: Option<String>, CellMetric "cell_metric";
    /// The tag whose values compete in the winner map.
    winner: Option<Field>, Winner "winner";
    /// The second axis of a map.
    y: Option<String>, Y "y";

    /// The field whose two values are compared.
    by: Field = Field::Revision, By "by";
    base: Option<String>, Base "base";
    new: Option<String>, New "new";
    /// In percent.
    threshold: f64 = 10.0, Threshold "threshold";
    /// Fields left out when configurations are matched.
    ignore: Vec<Field>, Ignore "ignore";
    verdict: Option<String>, Verdict "verdict";
    /// A table's sort column, with a leading `-` for descending.
    sort: Option<String>, Sort "sort";

    bucket: Bucket, Bucket "bucket";
    lines: Lines, Lines "lines";
    zoom: Option<Span>, Zoom "zoom";
    suite_metric: Option<String>, SuiteMetric "suite_metric";
    suite_setting: Option<String>, SuiteSetting "suite_setting";
    suite_base: Option<String>, SuiteBase "suite_base";
    suite_new: Option<String>, SuiteNew "suite_new";
    suite_cell: Option<String>, SuiteCell "suite_cell";

    latency: Option<String>, Latency "latency";
    throughput: Option<String>, Throughput "throughput";
    per_gpu: bool, PerGpu "per_gpu";
    /// Grade against the baselines, which happens only on request.
    grade: bool, Grade "grade";
    run: Option<String>, Run "run";
    gpu: Option<String>, Gpu "gpu";
    gpu_class: Option<String>, GpuClass "gpu_class";
    tokens: Option<f64>, Tokens "tokens";
    sm: Option<f64>, Sm "sm";
    sm_reference: Option<f64>, SmReference "sm_reference";
    p95: Option<f64>, P95 "p95";
}

impl ViewState {
    /// The filters that bind a view.
    pub fn filters_in(&self, view: View) -> impl Iterator<Item = (&Field, &Vec<String>)> {
        self.filters.iter().filter(move |(field, _)| view == View::Explore || !self.pinned.contains(field))
    }

    /// The values of one filter in the current view; empty for all.
    pub fn filter(&self, field: &Field) -> &[String] {
        self.filters_in(self.view.unwrap_or_default()).find(|filter| filter.0 == field).map_or(&[], |filter| filter.1)
    }

    /// Sets a filter on Explore's own account.
    pub fn pin(&mut self, field: Field, values: Vec<String>) {
        if !self.pinned.contains(&field) {
            self.pinned.push(field.clone());
        }
        self.filters.insert(field, values);
    }
}
