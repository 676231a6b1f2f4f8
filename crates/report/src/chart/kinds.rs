//! What plots and grids have in common.

use super::{
    grid::{self, GridLayout},
    painter::{Painter, Symbol},
    place::{Point, Target},
    plot::{self, PlotLayout},
    theme::{Colour, Theme},
};
use crate::{
    link::Edit,
    model::{Grid, Plot},
};
use plotters_backend::DrawingBackend;

#[derive(Clone, Debug, PartialEq)]
pub enum Chart {
    Plot(Plot),
    Grid(Grid),
}

/// A chart with everything placed, for drawing and for hit-testing.
pub enum Layout<'a> {
    Plot(PlotLayout<'a>),
    Grid(GridLayout<'a>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct LegendEntry {
    pub label: String,
    pub colour: Colour,
    pub symbol: Symbol,
    pub trace: Option<usize>,
}

impl Chart {
    pub fn id(&self) -> &str {
        match self {
            Self::Plot(plot) => &plot.id,
            Self::Grid(grid) => &grid.id,
        }
    }

    /// What a screen reader is told.
    pub fn description(&self) -> String {
        match self {
            Self::Plot(plot) => format!("Chart of {} against {}. {}", plot.y.title, plot.x.title, plot.title),
            Self::Grid(grid) => format!("Map of {} rows and {} columns.", grid.rows.len(), grid.columns.len()),
        }
    }

    /// The height below which rows would overlap.
    pub fn least_height(&self) -> f64 {
        match self {
            Self::Plot(plot) => plot::least_height(plot),
            Self::Grid(grid) => grid::least_height(grid),
        }
    }

    pub fn legend(&self, theme: Theme) -> Vec<LegendEntry> {
        match self {
            Self::Plot(plot) => {
                let named = plot.traces.iter().enumerate().filter(|(_, trace)| !trace.name.is_empty());
                named
                    .map(|(at, trace)| LegendEntry {
                        label: trace.name.clone(),
                        colour: theme.ink(trace.ink),
                        symbol: Symbol::of(trace.ink),
                        trace: Some(at),
                    })
                    .collect()
            }
            Self::Grid(grid) => grid
                .legend
                .iter()
                .map(|(fill, label)| LegendEntry {
                    label: label.clone(),
                    colour: theme.fill(*fill),
                    symbol: Symbol::Square,
                    trace: None,
                })
                .collect(),
        }
    }

    pub fn layout(&self, size: Point) -> Layout<'_> {
        match self {
            Self::Plot(plot) => Layout::Plot(PlotLayout::new(plot, size)),
            Self::Grid(grid) => Layout::Grid(GridLayout::new(grid, size)),
        }
    }

    /// The target that an arrow key leads to. `step` is a number of marks or columns, and of traces or rows.
    pub fn neighbour(&self, from: Option<Target>, step: (isize, isize)) -> Option<Target> {
        let lengths: Vec<usize> = match self {
            Self::Plot(plot) => {
                plot.traces.iter().filter(|trace| trace.measured).map(|trace| trace.marks.len()).collect()
            }
            Self::Grid(grid) => vec![grid.columns.len(); grid.rows.len()],
        };
        let step = if lengths.len() == 1 { (step.0 + step.1, 0) } else { step };
        let (outer, inner) = from.map_or((0, 0), |(outer, inner)| {
            (outer.saturating_add_signed(step.1), inner.saturating_add_signed(step.0))
        });
        let outer = outer.min(lengths.len().checked_sub(1)?);
        Some((outer, inner.min(lengths[outer].saturating_sub(1))))
    }

    /// The configuration of a mark.
    pub fn link(&self, (trace, mark): Target) -> Option<u32> {
        if let Self::Plot(plot) = self { plot.traces.get(trace)?.marks.get(mark)?.link } else { None }
    }

    /// The first mark of a configuration.
    pub fn linked(&self, link: u32) -> Option<Target> {
        let Self::Plot(plot) = self else { return None };
        plot.traces
            .iter()
            .enumerate()
            .find_map(|(at, trace)| Some((at, trace.marks.iter().position(|mark| mark.link == Some(link))?)))
    }
}

impl Layout<'_> {
    /// `focus` is a trace to set off against the others.
    pub fn draw<B: DrawingBackend>(&self, painter: &mut Painter<B>, focus: Option<usize>) {
        match self {
            Self::Plot(layout) => layout.draw(painter, focus),
            Self::Grid(layout) => layout.draw(painter),
        }
    }

    pub fn target_at(&self, pointer: Point) -> Option<Target> {
        match self {
            Self::Plot(layout) => layout.nearest(pointer),
            Self::Grid(layout) => layout.tile_at(pointer),
        }
    }

    /// The centre and size of the box that marks a target.
    pub fn frame(&self, target: Target) -> Option<(Point, Point)> {
        match self {
            Self::Plot(layout) => Some((layout.position(target)?, (15.0, 15.0))),
            Self::Grid(layout) => Some(layout.frame(target)),
        }
    }

    /// What a drag between two horizontal positions does.
    pub fn brush(&self, from: f64, to: f64) -> Option<Edit> {
        if let Self::Plot(layout) = self { layout.brush(from, to) } else { None }
    }
}
