//! The short, ranked list beside the scaling chart, and the table of fits.

use crate::{
    link::Param,
    model::{Block, Control, Heading, Input, Item, Panel, Row},
    present::finding::FindingPresenter,
    view::{context::Context, controls},
    wording::{
        label,
        number::{Show, significant},
    },
};
use benchscope_core::{
    analysis::explore::{self, Claim, Finding, Growth, Scaling, ScalingQuestion},
    metric::Meaning,
    text::number::exact,
};

/// The panel has room for this many lone cliffs and as many exponents, and for one line of paddings.
const MOST_OF_A_KIND: usize = 3;
const MOST_PADDINGS: usize = 5;

pub fn panel(cx: &Context, question: &ScalingQuestion, scaling: &Scaling) -> Panel {
    let (store, state) = (cx.store, &cx.state().explore);
    let presenter = FindingPresenter::new(store, scaling);
    let items = items(&presenter, &explore::findings(question, scaling));
    let mut panel = Panel::new("findings", "Findings", 3);
    panel =
        if items.is_empty() { panel.empty(presenter.why_none(), Vec::new()) } else { panel.with(Block::List(items)) };
    panel.notes.extend(presenter.advice());
    panel.controls.push(Control::new("fits", Param::Fits, &state.fits, Input::Check));
    let tags = controls::field_choices(store, explore::rival_tags(&question.selection, question.metric));
    if !tags.is_empty() {
        panel.footer.push(Control::optional("winner map", Param::Winner, &state.winner, tags));
    }
    panel.with(controls::formula_form(&question.selection))
}

/// The weightiest of each kind. The paddings share one line.
fn items(presenter: &FindingPresenter, findings: &[Finding]) -> Vec<Item> {
    let (mut items, mut cliffs, mut paddings, mut exponents) = (Vec::<Item>::new(), 0, 0, 0);
    for finding in findings {
        let item = presenter.item(finding);
        match finding.claim {
            Claim::Padding { .. } => {
                paddings += 1;
                match items.last_mut() {
                    Some(first) if paddings > 1 && paddings <= MOST_PADDINGS => {
                        first.detail = format!("{} {}.", first.detail.trim_end(), item.text).trim_start().into();
                    }
                    _ => items.extend((paddings == 1).then_some(item)),
                }
            }
            Claim::Cliff { .. } => {
                cliffs += 1;
                items.extend((cliffs <= MOST_OF_A_KIND).then_some(item));
            }
            Claim::Exponent(_) | Claim::Flat(_) => {
                exponents += 1;
                items.extend((exponents <= MOST_OF_A_KIND).then_some(item));
            }
            _ => items.push(item),
        }
    }
    items
}

/// Each series' exponent, floor and knee.
pub fn fit_table(cx: &mut Context, scaling: &Scaling) -> Panel {
    let meaning = cx.store.meaning(scaling.metric);
    let rows = scaling.curves.iter().zip(label::curve_names(cx.store, scaling, None)).map(|(curve, name)| {
        let cliffs: Vec<String> =
            curve.cliffs.iter().map(|cliff| format!("{} → {}", exact(cliff.from), exact(cliff.to))).collect();
        [name].into_iter().chain(fit_cells(curve.growth, meaning)).chain([cliffs.join(", ")]).collect::<Row>()
    });
    let mut headings = vec![Heading::text("series")];
    headings.extend(["exponent", "95% interval", "fitted from", "floor", "knee"].map(Heading::number));
    headings.push(Heading::text("cliffs"));
    let mut panel = Panel::new("fits", "Exponents", 12).with(cx.fixed_table("fits", "Fits", headings, rows.collect()));
    panel.notes.push(
        "Theil-Sen on log-log, beyond the knee where a fixed overhead fits better. The chart draws them dotted.".into(),
    );
    panel
}

fn fit_cells(growth: Option<Growth>, meaning: &Meaning) -> [String; 5] {
    let Some(Growth { line, from, knee, floor, .. }) = growth else {
        return ["under five sizes", "", "", "", ""].map(Into::into);
    };
    let (low, high) = line.interval;
    [
        format!("{:.2}", line.slope),
        format!("{low:.2} to {high:.2}"),
        exact(from),
        floor.map(|floor| meaning.unit.show(floor)).unwrap_or_default(),
        knee.map(|knee| significant(knee, 3)).unwrap_or_default(),
    ]
}
