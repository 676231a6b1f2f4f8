//! What a metric's name says of it.

use super::{Better, Unit};
use crate::text::words::{any_listed, listed, words};

const LOWER: &str = "latency lat time runtime walltime duration elapsed ttft tpot itl e2el mem memory vram rss allocs \
    cycles instructions misses spills regs registers loss errors failures error err perplexity ppl energy power overhead slowdown";
const HIGHER: &str = "throughput tput goodput bandwidth bw speedup accuracy acc utilization utilisation util mfu \
    efficiency occupancy ipc success";
const UNDIRECTED: &str = "score perf speed mean median avg p10 p25 p50 p75 p90 p95 p99 ratio temp temperature";
const BOOKKEEPING: &str = "std stddev stdev sd stderr sem var variance mad iqr noise cv outliers ci";
/// What is counted in a rate written without `per`, such as `tok_s`.
const COUNTED: &str = "tok toks tokens req reqs requests ops it img imgs images samples items elem rows mpx kb mb gb tb \
    kib mib gib bytes gflop tflop";

/// The name without its unit, and the unit: `latency_us`, `Time (ms)`, `tokens_per_sec`, `MB/s`.
pub fn split_unit(name: &str) -> (String, Option<Unit>) {
    if let Some((title, unit)) = name.trim_end().strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']))
        && let Some(unit) = Unit::known(unit.trim())
    {
        return (title.trim_end_matches([' ', '_']).into(), Some(unit));
    }
    if name.contains('/')
        && let Some(unit) = name.rsplit(['_', '-', ' ', '.']).next().and_then(Unit::known)
    {
        return (name.into(), Some(unit));
    }
    let words = words(name);
    let rate = (1..words.len()).rev().find_map(|at| {
        let amount = if words[at - 1] == "per" { words.get(at.checked_sub(2)?)? } else { &words[at - 1] };
        let is_rate = words[at - 1] == "per" || (listed(COUNTED, amount) && listed("s sec", &words[at]));
        Unit::known(&format!("{amount}/{}", words[at])).filter(|unit| is_rate && unit.is_rate())
    });
    if rate.is_some() {
        return (name.into(), rate);
    }
    let spelled = words.iter().enumerate().rev().find_map(|(at, word)| {
        // Alone or inside a name, a letter is a dimension: `B`, `s_len`, `x_value`, `matrix_b`.
        let is_suffix = at > 0 && at + 1 == words.len() && word == "s";
        let is_power = word == "w" && words.iter().any(|word| word == "power");
        let is_vague = word == "min" || (word.len() == 1 && word != "%" && !is_suffix && !is_power);
        Some((word, Unit::known(word).filter(|unit| !is_vague && !unit.is_count())?))
    });
    let Some((word, unit)) = spelled else {
        let in_seconds = words.windows(2).any(|pair| listed("time latency", &pair[0]) && pair[1] == "s");
        let implied = if in_seconds { Some("s") } else { any_listed("speedup", &words).then_some("x") };
        return (name.into(), implied.map(Unit::parse));
    };
    let title = name.len().checked_sub(word.len()).and_then(|at| name.split_at_checked(at));
    let title = title
        .filter(|(_, end)| end.to_lowercase() == *word)
        .map(|(title, _)| title.trim_end_matches(['_', ' ', '-', '.']));
    (title.filter(|title| !title.is_empty()).unwrap_or(name).into(), Some(unit))
}

/// What to call a metric whose name is `bare` without its unit. `mean_ms` is a mean time, and not just a mean.
pub fn title(name: &str, bare: String, unit: &Unit) -> String {
    match () {
        () if name == unit.symbol => name.into(),
        () if name == bare || name.ends_with([')', ']']) => bare,
        () if unit.is_time() && listed("mean median avg min max p10 p25 p50 p75 p90 p95 p99", &bare) => {
            format!("{bare} time")
        }
        () if unit.is_rate() && !is_measure(&bare) => format!("{bare} throughput"),
        () => bare,
    }
}

pub fn direction(name: &str, unit: &Unit) -> Better {
    let words = words(name);
    match () {
        () if unit.is_rate() => Better::Higher,
        () if unit.is_cost() => Better::Lower,
        () if any_listed(HIGHER, &words) => Better::Higher,
        () if any_listed(LOWER, &words) => Better::Lower,
        () => Better::Unknown,
    }
}

/// Whether the name is that of a result, whatever the values look like.
pub fn is_measure(name: &str) -> bool {
    let words = words(name);
    split_unit(name).1.is_some() || [LOWER, HIGHER, UNDIRECTED, BOOKKEEPING].iter().any(|list| any_listed(list, &words))
}

pub fn is_bookkeeping(name: &str) -> bool {
    any_listed(BOOKKEEPING, &words(name))
}
