//! Cuts a series into flat segments, by an L1 cost with a penalty for each step.

use super::{MAD_SCALE, extent, mean, median, median_of, significance::student};

/// A shorter stretch is an excursion and no segment, unless it is the last.
pub const SHORTEST: usize = 3;
/// A series must hold a segment, a step and something to judge the noise by.
pub const FEWEST_VALUES: usize = SHORTEST + 2;
/// The least noise assumed, in the series' own terms. For logarithms it is 0.2%.
const NOISE_FLOOR: f64 = 0.002;
/// √(π/2): a median's standard error over a mean's, and a standard deviation over a mean absolute one.
const MEDIAN_ERROR: f64 = 1.2533;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Step {
    /// The last position of the segment before, and the first of the one after.
    pub last_before: usize,
    pub first_after: usize,
    /// The difference between the medians of the two.
    pub size: f64,
    /// How likely noise is to make a step this large at one given place.
    pub chance: f64,
    /// Whether enough points follow to tell it from an excursion.
    pub is_confirmed: bool,
}

pub fn steps(values: &[f64]) -> Vec<Step> {
    if values.len() < FEWEST_VALUES {
        return Vec::new();
    }
    let noise = noise(values);
    let penalty = 2.0 * noise * (values.len() as f64).ln();
    let mut kept: Vec<usize> = (0..values.len()).collect();
    // An excursion that is set aside may lay another bare, so look again; a few rounds settle it.
    let mut segments: Vec<Vec<usize>> = Vec::new();
    for _ in 0..4 {
        let levels = assign_levels(&kept.iter().map(|&at| values[at]).collect::<Vec<_>>(), noise, penalty);
        let mut positions = kept.iter().copied();
        segments = levels.chunk_by(|a, b| a == b).map(|run| positions.by_ref().take(run.len()).collect()).collect();
        segments.retain(|segment| segment.len() >= SHORTEST || segment.last() == Some(&(values.len() - 1)));
        let before = std::mem::replace(&mut kept, segments.concat()).len();
        if kept.len() == before {
            break;
        }
    }
    let levels: Vec<f64> = segments.iter().map(|segment| median_of(segment.iter().map(|&at| values[at]))).collect();
    let freedom = (kept.len() - segments.len()) as f64;
    let residuals = segments
        .iter()
        .zip(&levels)
        .flat_map(|(segment, level)| segment.iter().map(move |&at| (values[at] - level).abs()));
    let scatter = noise.max(MEDIAN_ERROR * residuals.sum::<f64>() / freedom);
    let steps = segments.windows(2).zip(levels.windows(2)).map(|(pair, levels)| {
        let (size, error) = (
            levels[1] - levels[0],
            MEDIAN_ERROR * scatter * (1.0 / pair[0].len() as f64 + 1.0 / pair[1].len() as f64).sqrt(),
        );
        // Points set aside at the edge belong to whichever side they are nearer to.
        let (last, is_after) = (pair[0][pair[0].len() - 1], |at: &usize| {
            (values[*at] - levels[1]).abs() < (values[*at] - levels[0]).abs()
        });
        let first_after = (last + 1..pair[1][0]).rev().take_while(is_after).last().unwrap_or(pair[1][0]);
        Step {
            last_before: first_after - 1,
            first_after,
            size,
            chance: student(size / error, freedom),
            is_confirmed: pair[1].len() >= SHORTEST,
        }
    });
    steps.collect()
}

/// The standard deviation that the first differences imply. In a short series their median can be low by luck, so the
/// mean of the smaller four fifths has a say too.
fn noise(values: &[f64]) -> f64 {
    /// A standard deviation over the mean of the smaller four fifths of absolute normal values.
    const TRIMMED_MEAN_SCALE: f64 = 1.79;
    let mut differences: Vec<f64> = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
    let (middle, kept) = (median(&mut differences), differences.len() * 4 / 5);
    let trimmed = mean(differences.select_nth_unstable_by(kept, f64::total_cmp).0);
    ((MAD_SCALE * middle).max(TRIMMED_MEAN_SCALE * trimmed) / 2f64.sqrt()).max(NOISE_FLOOR)
}

/// The cheapest path through a ladder of levels, found by dynamic programming in time linear in the series.
fn assign_levels(values: &[f64], noise: f64, penalty: f64) -> Vec<usize> {
    /// The work grows with the levels, and these resolve under half a percent of the series' range.
    const MOST_LEVELS: f64 = 256.0;
    let (least, most) = extent(values.iter().copied());
    let spacing = (noise / 2.0).max((most - least) / MOST_LEVELS);
    let mut rungs = [f64::NAN; MOST_LEVELS as usize + 1];
    values.iter().for_each(|&value| rungs[(((value - least) / spacing) as usize).min(MOST_LEVELS as usize)] = value);
    let levels: Vec<f64> = rungs.into_iter().filter(|level| !level.is_nan()).collect();
    // For each level: the least cost of a path that ends on it, and where that path's last segment starts.
    let mut paths = vec![(0.0, 0); levels.len()];
    let mut best = Vec::with_capacity(values.len());
    let mut least_cost = 0.0;
    for (at, value) in values.iter().enumerate() {
        let (restart, mut cheapest) = (least_cost + penalty, (f64::INFINITY, 0, 0));
        for (index, (path, level)) in paths.iter_mut().zip(&levels).enumerate() {
            if path.0 > restart {
                *path = (restart, at);
            }
            path.0 += (value - level).abs();
            if path.0 < cheapest.0 {
                cheapest = (path.0, index, path.1);
            }
        }
        least_cost = cheapest.0;
        best.push((cheapest.1, cheapest.2));
    }
    let (mut assigned, mut end) = (vec![0; values.len()], values.len());
    while end > 0 {
        let (level, start) = best[end - 1];
        assigned[start..end].fill(level);
        end = start;
    }
    assigned
}
