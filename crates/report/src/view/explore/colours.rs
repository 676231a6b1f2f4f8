//! Keeps each series in its colour while it stays on screen.

use benchscope_core::analysis::explore::MOST_SERIES;

/// How a link writes a colour that no series has.
const FREE: &str = "-";

/// Gives each id a colour: the one that it has in `slots`, or a free one.
pub fn assign(slots: &mut Vec<String>, ids: &[String]) -> Vec<u8> {
    slots.truncate(MOST_SERIES);
    slots.iter_mut().filter(|slot| !ids.contains(slot)).for_each(|slot| *slot = FREE.into());
    let mut colours = Vec::new();
    for id in ids {
        let find = |wanted: &str| slots.iter().position(|slot| slot == wanted);
        let at = find(id).or_else(|| find(FREE)).unwrap_or(slots.len());
        slots.resize(slots.len().max(at + 1), String::new());
        slots[at].clone_from(id);
        colours.push(at as u8);
    }
    slots.truncate(slots.iter().rposition(|slot| slot != FREE).map_or(0, |last| last + 1));
    colours
}
