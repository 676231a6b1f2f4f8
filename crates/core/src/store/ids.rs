//! Positions in the store's lists. Each list has a type of its own, so that a repeat cannot be counted as a
//! configuration.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn at(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use ids;

ids! {
    /// One recorded result. Those of a file lie side by side.
    MeasurementId
    ConfigId
    /// A configuration at one revision.
    PointId
    RevisionId
    DimId
    MetricId
    /// One of the values of a dimension. Codes sort as their values do.
    Code
}

/// The benchmark is the first dimension.
pub const BENCHMARK: DimId = DimId(0);

impl Code {
    /// The configuration has no value on the dimension.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn is_some(self) -> bool {
        self != Self::NONE
    }
}
