//! What a column can mean.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Benchmark,
    Revision,
    Date,
    Host,
    Hardware,
    Axis,
    Tag,
    Metric,
    /// Shown, but no part of a configuration's identity.
    Note,
    Ignored,
    /// Tells whether the run failed.
    Status,
    /// A sequence number or commit time that orders revisions.
    Order,
    Branch,
    Repository,
    /// A CI run's id: the revision of rows that name none.
    Run,
    /// One column for each implementation; its name becomes the tag `provider`.
    Provider,
    /// Long form: a row names its metric, and holds its value, unit and target.
    MetricName,
    Value,
    Unit,
    Target,
    /// A row names its axis, and holds its value.
    AxisName,
    AxisValue,
    /// A name that holds settings, such as `gemm_M128_N1024`. Each becomes an axis or a tag.
    Case,
    /// Declared by a format that knows it for an input: an axis if it holds numbers, else a tag.
    Setting,
}

impl Role {
    /// The roles that a user can choose.
    pub const CHOICES: [Self; 20] = [
        Self::Axis,
        Self::Tag,
        Self::Metric,
        Self::Benchmark,
        Self::Case,
        Self::Revision,
        Self::Date,
        Self::Host,
        Self::Hardware,
        Self::Note,
        Self::Ignored,
        Self::Status,
        Self::Order,
        Self::Branch,
        Self::Provider,
        Self::MetricName,
        Self::Value,
        Self::Unit,
        Self::AxisName,
        Self::AxisValue,
    ];

    /// Whether the column is part of a configuration.
    pub fn is_key(self) -> bool {
        matches!(self, Self::Benchmark | Self::Case | Self::Host | Self::Hardware | Self::Axis | Self::Tag)
    }

    pub fn holds_results(self) -> bool {
        matches!(self, Self::Metric | Self::Provider | Self::Value)
    }
}
