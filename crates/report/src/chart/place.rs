//! Places in a chart.

/// A position or size in CSS pixels.
pub type Point = (f64, f64);

/// A trace and its mark, or a row and its column.
pub type Target = (usize, usize);
