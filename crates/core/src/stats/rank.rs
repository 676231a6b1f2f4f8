//! Ranks and rank correlation.

/// Ranks from 1. Tied values share the mean of the ranks that they span.
pub fn average_ranks(values: &[f64]) -> Vec<f64> {
    // Adding zero turns -0 into 0, so that the two sort together.
    let sorted = crate::sort::ascending(&values.iter().map(|value| value + 0.0).collect::<Vec<_>>());
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0;
    for ties in sorted.chunk_by(|&a, &b| values[a] == values[b]) {
        for &at in ties {
            ranks[at] = below as f64 + (ties.len() as f64 + 1.0) / 2.0;
        }
        below += ties.len();
    }
    ranks
}

/// Spearman's ρ from two lists of ranks; `None` where either is constant.
pub fn correlation(x_ranks: &[f64], y_ranks: &[f64]) -> Option<f64> {
    let middle = (x_ranks.len() as f64 + 1.0) / 2.0;
    let (mut xy, mut xx, mut yy) = (0.0, 0.0, 0.0);
    for (x, y) in x_ranks.iter().zip(y_ranks) {
        let (x, y) = (x - middle, y - middle);
        (xy, xx, yy) = (xy + x * y, xx + x * x, yy + y * y);
    }
    (xx > 0.0 && yy > 0.0).then(|| xy / (xx * yy).sqrt())
}

/// [`average_ranks`] in one pass, for ordered codes below `bound`. Also returns how many are distinct.
pub fn ranks_of_codes(codes: &[u32], bound: usize) -> (Vec<f64>, usize) {
    let mut ranks = vec![0.0; bound];
    codes.iter().for_each(|&code| ranks[code as usize] += 1.0);
    let (mut below, mut distinct) = (0.0, 0);
    for rank in ranks.iter_mut().filter(|count| **count > 0.0) {
        (*rank, below, distinct) = (below + (*rank + 1.0) / 2.0, below + *rank, distinct + 1);
    }
    (codes.iter().map(|&code| ranks[code as usize]).collect(), distinct)
}
