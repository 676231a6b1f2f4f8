//! Draws the view's plots and grids, once for every plotters backend: the canvas on screen, and SVG for export.

mod figure;
mod grid;
mod kinds;
mod painter;
mod place;
mod plot;
mod scale;
mod theme;

pub use figure::{Caption, Figure};
pub use kinds::{Chart, Layout, LegendEntry};
pub use painter::{Painter, SUBPIXELS, Symbol};
pub use place::{Point, Target};
pub use theme::{Colour, Theme};
