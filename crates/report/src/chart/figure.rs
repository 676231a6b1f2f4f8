//! A chart that stands alone, for export: with its title, fixed values and legend.

use super::{
    Chart, Point, Theme,
    painter::{Align, Painter, SUBPIXELS, fitted, text_width},
};
use plotters_backend::DrawingBackend;
use plotters_svg::SVGBackend;

const WIDTH: f64 = 960.0;
const CHART_HEIGHT: f64 = 460.0;
const MARGIN: f64 = 20.0;
const LINE: f64 = 20.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    pub title: String,
    pub fixed: String,
}

pub struct Figure<'a> {
    pub chart: &'a Chart,
    pub caption: &'a Caption,
    pub theme: Theme,
}

impl Figure<'_> {
    fn chart_height(&self) -> f64 {
        self.chart.least_height().max(CHART_HEIGHT)
    }

    /// Where each legend entry starts, from the top left of the legend.
    fn legend_places(&self) -> Vec<Point> {
        let mut next = (0.0, 0.0);
        let places = self.chart.legend(self.theme).into_iter().map(|entry| {
            let width = text_width(&entry.label) + 32.0;
            let place = if next.0 > 0.0 && next.0 + width > WIDTH - 2.0 * MARGIN { (0.0, next.1 + LINE) } else { next };
            next = (place.0 + width, place.1);
            place
        });
        places.collect()
    }

    pub fn size(&self) -> Point {
        (
            WIDTH,
            2.0 * MARGIN
                + 2.0 * LINE
                + self.chart_height()
                + self.legend_places().last().map_or(0.0, |last| last.1 + LINE),
        )
    }

    pub fn draw<B: DrawingBackend>(&self, painter: &mut Painter<B>) {
        let inner = WIDTH - 2.0 * MARGIN;
        painter.rectangle((0.0, 0.0), self.size(), self.theme.background());
        painter.bold(
            &fitted(&self.caption.title, inner * 0.72),
            (MARGIN, MARGIN + 4.0),
            Align::Left,
            self.theme.text(),
            15.0,
        );
        painter.text(
            &fitted(&self.caption.fixed, inner),
            (MARGIN, MARGIN + 4.0 + LINE),
            Align::Left,
            self.theme.muted(),
        );
        painter.origin = (MARGIN, MARGIN + 2.0 * LINE);
        self.chart.layout((inner, self.chart_height())).draw(painter, None);
        painter.origin.1 += self.chart_height() + LINE / 2.0;
        for (entry, (x, y)) in self.chart.legend(self.theme).into_iter().zip(self.legend_places()) {
            painter.symbol(entry.symbol, (x + 5.0, y), 4.0, entry.colour);
            painter.text(&fitted(&entry.label, inner - 16.0), (x + 15.0, y), Align::Left, self.theme.text());
        }
    }

    pub fn svg(&self) -> String {
        /// The backend divides font sizes by this.
        const FONT_FACTOR: f64 = 1.24;
        let ((width, height), mut text) = (self.size(), String::new());
        let size = ((width * SUBPIXELS) as u32, (height * SUBPIXELS) as u32);
        self.draw(&mut Painter::new(SVGBackend::with_string(&mut text, size), self.theme, FONT_FACTOR));
        text.replacen(
            &format!("width=\"{}\" height=\"{}\"", size.0, size.1),
            &format!("width=\"{width}\" height=\"{height}\""),
            1,
        )
    }
}
