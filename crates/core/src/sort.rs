//! Stable sorts that share their code. The standard sort adds some 6 kB to the download for each closure given to it.

use std::cmp::Ordering;

pub trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// The fast one, for long lists. Numbers follow [`f64::total_cmp`].
    fn order_by_number(&mut self, key: impl Fn(&T) -> f64);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = places_by(self.len(), &|a, b| compare(&self[a], &self[b]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_by_number(&mut self, key: impl Fn(&T) -> f64) {
        let sources = ascending(&self.iter().map(key).collect::<Vec<_>>());
        permute(sources, &mut |a, b| self.swap(a, b));
    }
}

/// Each item once, ascending.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.order();
    items.dedup();
    items
}

/// The places of `values`, from that of the least to that of the greatest.
#[inline(never)]
pub fn ascending(values: &[f64]) -> Vec<usize> {
    // Flipping the sign, and all bits of a negative number, makes the bits sort as the numbers do.
    let bits = |value: f64| value.to_bits() ^ if value.is_sign_negative() { u64::MAX } else { 1 << 63 };
    let mut keyed: Vec<(u64, u32)> = values.iter().map(|&value| bits(value)).zip(0..).collect();
    pairs(&mut keyed);
    keyed.into_iter().map(|(_, place)| place as usize).collect()
}

/// By the first of each pair. It takes linear time on sorted runs, and on keys that have few values.
#[inline(never)]
pub fn pairs(pairs: &mut [(u64, u32)]) {
    pairs.sort_by_key(|pair| pair.0);
}

#[inline(never)]
fn places_by(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Brings to each place the item from its source, a cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::synthetic::Random;

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        const KEYS: [f64; 9] = [f64::NEG_INFINITY, -2.5, -1e-300, -0.0, 0.0, 1.0, 3.0, f64::INFINITY, f64::NAN];
        let mut random = Random(1);
        for length in 0..200 {
            let items: Vec<(usize, usize)> = (0..length).map(|at| ((random.uniform() * 9.0) as usize, at)).collect();
            let [mut expected, mut by_key, mut by_number] = [items.clone(), items.clone(), items];
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            by_number.order_by_number(|item| KEYS[item.0]);
            assert_eq!([by_key, by_number], [expected.clone(), expected]);
        }
    }
}
