//! Findings as lines, each one click from its evidence.

use crate::{
    link::{Edit, Param, Value},
    model::{Item, Tone},
    wording::{
        label,
        number::{Show, counted, rough_change, significant},
        phrase,
    },
};
use benchscope_core::{
    analysis::explore::{self, Bracket, Claim, Finding, Power, Scaling, Share, TOLERANCE},
    state::Span,
    store::{Dim, DimId, Store},
    text::number::exact,
};

pub const NO_METRIC: &str = "No column of this benchmark is a metric with a value.";

/// The cliffs that one line lists.
const MOST_BRACKETS: usize = 6;
/// A zoom shows sizes from this many times smaller to as many times larger, which is two doublings of the trend.
const ZOOM_MARGIN: f64 = 4.0;

pub struct FindingPresenter<'a> {
    store: &'a Store,
    scaling: &'a Scaling,
    /// Of each curve.
    pub names: Vec<String>,
}

impl<'a> FindingPresenter<'a> {
    pub fn new(store: &'a Store, scaling: &'a Scaling) -> Self {
        // A finding spans all small charts, so its names must tell their curves apart too.
        Self { store, scaling, names: label::curve_names(store, scaling, None) }
    }

    fn x(&self) -> &Dim {
        self.store.dim(self.scaling.lines.x)
    }

    pub fn item(&self, finding: &Finding) -> Item {
        let (x, among) = (self.x().name(), self.among(&finding.curves));
        let value = |tag: &DimId, code| self.store.dim(*tag).text(code);
        match &finding.claim {
            Claim::Period { period, ratio, cliffs } => {
                let mut listed: Vec<String> = cliffs.iter().take(MOST_BRACKETS).map(bracket).collect();
                if cliffs.len() > MOST_BRACKETS {
                    listed.push("more".into());
                }
                Item {
                    detail: format!("{among}Cliffs at {}.", phrase::list(&listed)),
                    tone: Tone::Bad,
                    edits: self.zoom_to(cliffs[0].from, cliffs[cliffs.len() - 1].to),
                    ..Item::new(format!("Off a multiple of {period}, {x} costs {}", rough_change(*ratio)))
                }
            }
            Claim::Cliff { bracket: place, ratio } => Item {
                detail: format!("{among}{} beyond the trend.", rough_change(*ratio)),
                tone: Tone::Bad,
                edits: self.zoom_to(place.from, place.to),
                ..Item::new(format!("Cliff at {x} = {}", bracket(place)))
            },
            &Claim::Padding { from, to, ratio } => Item {
                detail: among,
                tone: Tone::Good,
                edits: self.zoom_to(from, to),
                ..Item::new(format!("Pad {} to {}: {}", exact(from), exact(to), rough_change(ratio)))
            },
            Claim::Crossover { tag, winner, loser, from, to, settings } => {
                let text = format!(
                    "{} overtakes {} between {x} = {} and {}",
                    value(tag, *winner),
                    value(tag, *loser),
                    exact(*from),
                    exact(*to)
                );
                self.winner_item(*tag, text, in_settings(*settings))
            }
            Claim::AlwaysBest { tag, winner, settings } => {
                let text = format!("{} is best, or within {}%, at every {x}", value(tag, *winner), TOLERANCE * 100.0);
                self.winner_item(*tag, text, in_settings(*settings))
            }
            Claim::OftenBest { tag, winner, shapes } => {
                let text =
                    format!("{} is best at {} of {}", value(tag, *winner), shapes.count, counted(shapes.of, "shape"));
                self.winner_item(*tag, text, "The lead changes often.".into())
            }
            Claim::Exponent(power) => {
                let verb = if power.exponent > 0.0 { "grows" } else { "falls" };
                self.power_item(power, &format!("{verb} as {x}^{:.2}", power.exponent), among)
            }
            Claim::Flat(power) => {
                let verb = if power.knee.is_some() { "levels off" } else { "is flat" };
                self.power_item(power, &format!("{verb} in {x}"), among)
            }
        }
    }

    fn winner_item(&self, tag: DimId, text: String, detail: String) -> Item {
        Item { detail, edits: vec![Edit::set(Param::Winner, &self.store.dim(tag).field)], ..Item::new(text) }
    }

    fn power_item(&self, power: &Power, predicate: &str, mut detail: String) -> Item {
        let meaning = self.store.meaning(self.scaling.metric);
        if let Some(knee) = power.knee {
            detail += &format!("Beyond a knee at {} ≈ {}.", self.x().name(), range(knee, |size| significant(size, 2)));
        }
        if let Some(floor) = power.floor {
            detail += &format!(" Floor {}.", range(floor, |floor| meaning.unit.show(floor)));
        }
        Item {
            detail,
            edits: vec![Edit::set(Param::Fits, &true)],
            ..Item::new(format!("{} {predicate}", meaning.title))
        }
    }

    /// A sentence on which curves a finding is about, and a space; nothing if the chart has only one.
    fn among(&self, curves: &[usize]) -> String {
        let names = &self.names;
        match curves {
            _ if names.len() == 1 => String::new(),
            [only] => format!("In {}. ", names[*only]),
            _ if curves.len() == names.len() => "In every series. ".into(),
            _ => match self.shared_part(curves) {
                Some(part) => format!("In each series with {part}. "),
                None => format!("In {} of {} series. ", curves.len(), names.len()),
            },
        }
    }

    /// The part of a name that these curves have, and no other.
    fn shared_part(&self, curves: &[usize]) -> Option<&str> {
        let parts = |at: usize| self.names[at].split(" · ");
        let sets_them_apart =
            |part: &&str| (0..self.names.len()).all(|at| parts(at).any(|other| other == *part) == curves.contains(&at));
        parts(*curves.first()?).find(sets_them_apart)
    }

    /// Narrows the chart to the sizes around a bracket.
    fn zoom_to(&self, from: f64, to: f64) -> Vec<Edit> {
        vec![Edit::filter(&self.x().field, Span(from / ZOOM_MARGIN, to * ZOOM_MARGIN).write())]
    }

    /// Why there is no finding.
    pub fn why_none(&self) -> &'static str {
        if self.scaling.curves.iter().any(|curve| curve.growth.is_some()) {
            "No cliff, crossover or clear power law here."
        } else {
            "An exponent takes five sizes or more."
        }
    }

    /// What to measure where the sweep could not have shown a cliff.
    pub fn advice(&self) -> Option<String> {
        let sizes = explore::sizes_to_try(self.store, self.scaling)?.map(exact);
        Some(format!(
            "Powers of two cannot show alignment cliffs. Also try {} = {}.",
            self.x().name(),
            phrase::list(&sizes)
        ))
    }
}

fn bracket(bracket: &Bracket) -> String {
    let novelty = match bracket.is_in_baseline {
        None => "",
        Some(true) => " (also in the baseline)",
        Some(false) => " (new since the baseline)",
    };
    format!("{} → {}{novelty}", exact(bracket.from), exact(bracket.to))
}

fn in_settings(settings: Share) -> String {
    if settings.of > 1 {
        format!("In {} of {}.", settings.count, counted(settings.of, "setting"))
    } else {
        String::new()
    }
}

/// `3 to 5`, or `3` where both ends read the same.
fn range(Span(least, most): Span, show: impl Fn(f64) -> String) -> String {
    let (least, most) = (show(least), show(most));
    if least == most { least } else { format!("{least} to {most}") }
}
