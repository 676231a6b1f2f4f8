//! The short, ranked list beside the scaling chart. Each finding is one click from its evidence.

use super::{scaling::Chart, winner};
use crate::view::{
    Context, data,
    model::{Block, Control, Heading, Input, Item, Panel, Row, Tone},
};
use benchscope_core::{
    analysis::{
        curve::{Cliff, Curve, Growth},
        scaling::CurvePoint,
    },
    metric::Meaning,
    sort::Sort,
    state::{Edit, Param, Span},
    stats,
    store::Dim,
    text::{
        number::{
            exact, significant, {self},
        },
        words,
    },
};

/// What was found in one series.
pub struct Insight {
    pub curve: Curve,
    pub growth: Option<Growth>,
    pub cliffs: Vec<Cliff>,
    /// `None` without a baseline.
    baseline_cliffs: Option<Vec<Cliff>>,
}

impl Insight {
    pub fn new(points: &[CurvePoint], baseline: &[CurvePoint], meaning: &Meaning) -> Self {
        let curve = |points| Curve::of(points, meaning.better);
        // Only a time or a rate has cliffs that a change of size can avoid.
        let cliffs =
            |curve: &Curve| if meaning.is_speed() && meaning.unit.symbol != "x" { curve.cliffs() } else { Vec::new() };
        let own = curve(points);
        Self {
            growth: own.growth(),
            cliffs: cliffs(&own),
            baseline_cliffs: (!baseline.is_empty()).then(|| cliffs(&curve(baseline))),
            curve: own,
        }
    }

    /// The curve's period and its cost, if that explains one of the cliffs.
    fn period(&self) -> Option<(u32, f64)> {
        self.cliffs.first()?;
        self.curve.period().filter(|period| self.cliffs.iter().any(|cliff| cliff.is_off(period.0)))
    }
}

pub fn panel(cx: &mut Context, chart: &Chart) -> Panel {
    let (dim, meaning) = (cx.store.dim(chart.lines.x), cx.store.meaning(chart.metric));
    let mut items = cliff_items(chart, dim);
    items.extend(padding_item(chart, dim));
    items.extend(winner::findings(cx, chart));
    items.extend(growth_items(chart, dim, meaning));
    let mut panel = Panel::new("findings", "Findings", 3);
    if meaning.is_speed() && chart.curves.iter().all(|curve| curve.insight.curve.is_all_powers_of_two()) {
        let largest = chart
            .curves
            .iter()
            .filter_map(|curve| curve.insight.curve.points.last())
            .map(|point| point.0)
            .fold(0.0, f64::max);
        let sizes = [largest / 4.0 + 1.0, largest / 2.0 - 8.0, largest / 2.0 + 64.0].map(exact);
        panel.notes.extend((largest >= 512.0).then(|| {
            format!("Powers of two cannot show alignment cliffs. Also try {} = {}.", dim.name(), words::list(&sizes))
        }));
    }
    panel = if items.is_empty() {
        panel.empty(
            if chart.curves.iter().any(|curve| curve.insight.growth.is_some()) {
                "No cliff, crossover or clear power law here."
            } else {
                "An exponent takes five sizes or more."
            },
            Vec::new(),
        )
    } else {
        panel.with(Block::List(items))
    };
    panel.controls.push(Control::new("fits", Param::Fits, &cx.state.fits, Input::Check));
    panel.footer.extend(winner::control(cx, chart));
    panel.with(data::formula_form(cx))
}

/// `in 4 of 8 series`, or the series' name.
fn among(chart: &Chart, members: &[usize]) -> String {
    match members {
        _ if chart.curves.len() == 1 => String::new(),
        [only] => format!("In {}. ", chart.curves[*only].name),
        _ if members.len() == chart.curves.len() => "In every series. ".into(),
        _ => {
            let has = |at: usize, part: &str| chart.curves[at].name.split(" · ").any(|own| own == part);
            let shared = chart.curves[members[0]]
                .name
                .split(" · ")
                .find(|part| (0..chart.curves.len()).all(|at| has(at, part) == members.contains(&at)));
            shared.map_or_else(
                || format!("In {} of {} series. ", members.len(), chart.curves.len()),
                |part| format!("In each series with {part}. "),
            )
        }
    }
}

/// Narrows the chart to the sizes around a bracket.
fn zoom_to(dim: &Dim, from: f64, to: f64) -> Vec<Edit> {
    vec![Edit::filter(&dim.field, benchscope_core::state::Value::write(&Span(from / 4.0, to * 4.0)))]
}

fn cliff_items(chart: &Chart, dim: &Dim) -> Vec<Item> {
    const MOST_LISTED: usize = 3;
    let mut all: Vec<(Cliff, usize)> = chart
        .curves
        .iter()
        .enumerate()
        .flat_map(|(at, curve)| curve.insight.cliffs.iter().map(move |&cliff| (cliff, at)))
        .collect();
    all.order_by(|a, b| a.0.to.total_cmp(&b.0.to).then(a.0.from.total_cmp(&b.0.from)));
    let novelty = |own: &[(Cliff, usize)]| {
        let known = own.iter().filter_map(|(cliff, at)| {
            Some(chart.curves[*at].insight.baseline_cliffs.as_ref()?.iter().any(|old| old.to == cliff.to))
        });
        known
            .reduce(|a, b| a || b)
            .map_or("", |is_old| if is_old { " (also in the baseline)" } else { " (new since the baseline)" })
    };
    let bracket = |own: &[(Cliff, usize)]| format!("{} → {}{}", exact(own[0].0.from), exact(own[0].0.to), novelty(own));
    let periods: Vec<Option<(u32, f64)>> = chart.curves.iter().map(|curve| curve.insight.period()).collect();
    let is_periodic = |(cliff, at): &(Cliff, usize)| periods[*at].is_some_and(|period| cliff.is_off(period.0));
    let brackets = |keep: &dyn Fn(&(Cliff, usize)) -> bool| {
        all.iter()
            .filter(|own| keep(own))
            .copied()
            .collect::<Vec<_>>()
            .chunk_by(|a, b| a.0.to == b.0.to && a.0.from == b.0.from)
            .map(<[_]>::to_vec)
            .collect::<Vec<_>>()
    };
    let mut items = Vec::new();
    for period in stats::distinct(periods.iter().flatten().map(|own| f64::from(own.0))) {
        let members: Vec<usize> =
            (0..periods.len()).filter(|&at| periods[at].is_some_and(|own| f64::from(own.0) == period)).collect();
        let (own, ratio) = (
            brackets(&|own| is_periodic(own) && members.contains(&own.1)),
            stats::median_of(members.iter().filter_map(|&at| periods[at]).map(|own| own.1)),
        );
        let listed: Vec<String> =
            own.iter().take(6).map(|own| bracket(own)).chain((own.len() > 6).then(|| "more".into())).collect();
        let text = format!("Off a multiple of {period}, {} costs {}", dim.name(), number::rough_change(ratio));
        let edits = zoom_to(dim, own[0][0].0.from, own[own.len() - 1][0].0.to);
        items.push(Item {
            detail: format!("{}Cliffs at {}.", among(chart, &members), words::list(&listed)),
            tone: Tone::Bad,
            edits,
            ..Item::new(text)
        });
    }
    let mut others = brackets(&|own| !is_periodic(own));
    let weight = |own: &[(Cliff, usize)]| own.iter().map(|(cliff, _)| cliff.ratio.ln().abs()).sum::<f64>();
    others.order_by_number(|own| -weight(own));
    items.extend(others.iter().take(MOST_LISTED).map(|own| {
        let ratio = stats::median_of(own.iter().map(|(cliff, _)| cliff.ratio));
        let detail = format!(
            "{}{} beyond the trend.",
            among(chart, &own.iter().map(|own| own.1).collect::<Vec<_>>()),
            number::rough_change(ratio)
        );
        Item {
            detail,
            tone: Tone::Bad,
            edits: zoom_to(dim, own[0].0.from, own[0].0.to),
            ..Item::new(format!("Cliff at {} = {}", dim.name(), bracket(own)))
        }
    }));
    items
}

/// Padding is advised only where a cliff shows that the slow size is no fluke.
fn padding_item(chart: &Chart, dim: &Dim) -> Option<Item> {
    let advice = chart.curves.iter().enumerate().flat_map(|(at, curve)| {
        let paddings = if curve.insight.cliffs.is_empty() { Vec::new() } else { curve.insight.curve.paddings() };
        paddings
            .into_iter()
            .filter(|own| curve.insight.cliffs.iter().any(|cliff| cliff.to == own.0))
            .map(move |own| (own, at))
    });
    let mut advice: Vec<((f64, f64, f64), usize)> = advice.collect();
    advice.order_by(|a, b| a.0.0.total_cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1)));
    let groups = advice.chunk_by(|a, b| (a.0.0, a.0.1) == (b.0.0, b.0.1));
    let mut groups: Vec<(f64, f64, f64, Vec<usize>)> = groups
        .map(|own| {
            (
                own[0].0.0,
                own[0].0.1,
                stats::median_of(own.iter().map(|own| own.0.2)),
                own.iter().map(|own| own.1).collect(),
            )
        })
        .collect();
    groups.order_by_number(|own| -own.2.ln().abs() * own.3.len() as f64);
    let say = |(from, to, ratio, _): &(f64, f64, f64, Vec<usize>)| {
        format!("{} to {}: {}", exact(*from), exact(*to), number::rough_change(*ratio))
    };
    let (best, rest) = groups.split_first()?;
    let others: Vec<String> = rest.iter().take(4).map(|own| format!("Pad {}.", say(own))).collect();
    Some(Item {
        detail: among(chart, &best.3) + &others.join(" "),
        tone: Tone::Good,
        edits: zoom_to(dim, best.0, best.1),
        ..Item::new(format!("Pad {}", say(best)))
    })
}

/// Series with about the same exponent make one finding. A curve that no power law fits makes none.
fn growth_items(chart: &Chart, dim: &Dim, meaning: &Meaning) -> Vec<Item> {
    const SAME: f64 = 0.25;
    let is_sound = |growth: &Growth| {
        growth.scatter < 0.02 + 0.15 * growth.line.slope.abs() && growth.line.interval.1 - growth.line.interval.0 < 0.8
    };
    let mut found: Vec<(Growth, usize)> = chart
        .curves
        .iter()
        .enumerate()
        .filter_map(|(at, curve)| Some((curve.insight.growth.filter(is_sound)?, at)))
        .collect();
    found.order_by_number(|own| -own.0.line.slope);
    let items = found.chunk_by(|a, b| a.0.line.slope - b.0.line.slope < SAME).take(3).map(|own| {
        let range = |values: &mut dyn Iterator<Item = f64>, show: &dyn Fn(f64) -> String| {
            let (least, most) = stats::extent(values);
            (!least.is_nan()).then(|| {
                if show(least) == show(most) { show(least) } else { format!("{} to {}", show(least), show(most)) }
            })
        };
        let exponent = stats::median_of(own.iter().map(|own| own.0.line.slope));
        let knee = range(&mut own.iter().filter_map(|own| own.0.knee), &|knee| significant(knee, 2));
        let text = match exponent.abs() {
            ..0.1 => {
                format!("{} {} in {}", meaning.title, if knee.is_some() { "levels off" } else { "is flat" }, dim.name())
            }
            _ => format!(
                "{} {} as {}^{exponent:.2}",
                meaning.title,
                if exponent > 0.0 { "grows" } else { "falls" },
                dim.name()
            ),
        };
        let mut members: Vec<usize> = own.iter().map(|own| own.1).collect();
        members.order();
        let floor = range(&mut own.iter().filter_map(|own| own.0.floor), &|floor| meaning.unit.show(floor))
            .map(|floor| format!(" Floor {floor}."));
        let detail = among(chart, &members)
            + &knee.map(|knee| format!("Beyond a knee at {} ≈ {knee}.", dim.name())).unwrap_or_default()
            + &floor.unwrap_or_default();
        Item { detail, edits: vec![Edit::set(Param::Fits, &true)], ..Item::new(text) }
    });
    items.collect()
}

/// Each series' exponent, floor and knee.
pub fn fit_table(cx: &mut Context, chart: &Chart) -> Panel {
    let meaning = cx.store.meaning(chart.metric);
    let rows = chart.curves.iter().map(|curve| {
        let cliffs: Vec<String> =
            curve.insight.cliffs.iter().map(|cliff| format!("{} → {}", exact(cliff.from), exact(cliff.to))).collect();
        let figures = curve.insight.growth.map_or(
            ["under five sizes".into(), String::new(), String::new(), String::new(), String::new()],
            |Growth { line, from, knee, floor, .. }| {
                let (floor, knee) =
                    (floor.map(|floor| meaning.unit.show(floor)), knee.map(|knee| significant(knee, 3)));
                [
                    format!("{:.2}", line.slope),
                    format!("{:.2} to {:.2}", line.interval.0, line.interval.1),
                    exact(from),
                    floor.unwrap_or_default(),
                    knee.unwrap_or_default(),
                ]
            },
        );
        [curve.name.clone()].into_iter().chain(figures).chain([cliffs.join(", ")]).collect::<Row>()
    });
    let headings = [Heading::text("series")]
        .into_iter()
        .chain(["exponent", "95% interval", "fitted from", "floor", "knee"].map(Heading::number))
        .chain([Heading::text("cliffs")])
        .collect();
    let table = cx.fixed_table("fits", "Fits", headings, rows.collect());
    Panel {
        notes: vec![
            "Theil-Sen on log-log, beyond the knee where a fixed overhead fits better. The chart draws them dotted."
                .into(),
        ],
        ..Panel::new("fits", "Exponents", 12).with(Block::Table(table))
    }
}
