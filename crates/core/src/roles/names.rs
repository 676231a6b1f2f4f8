//! What a column's name hints at. Values have the last word; see `guess.rs`.

use crate::{
    column::Role,
    text::words::{any_listed, key, listed, words},
};

/// Whole names, or the last part of a nested one. Earlier names win where a file has several.
const EXACT: &[(Role, &str)] = &[
    (
        Role::Revision,
        "rev revision commit commit_id commit_sha commit_hash git_commit git_sha git_rev git_hash head_sha sha",
    ),
    (
        Role::Benchmark,
        "benchmark bench benchmark_name kernel kernel_name op op_name operator operation definition suite test test_name name function kind route workload script",
    ),
    (Role::Host, "host hostname host_name node machine runner"),
    (Role::Hardware, "hardware gpu gpu_name gpu_model gpu_type device_name accelerator cpu_model cpu_name cpu device"),
    (Role::Order, "sequence build_number commit_time commit_date commit_timestamp commit_number commit_position"),
    (Role::Branch, "branch git_branch head_branch"),
    (Role::Repository, "repo_url repository_url"),
    (Role::MetricName, "metric metric_name measure measurement stat counter"),
    (Role::Unit, "unit units metric_unit"),
];

const DATES: &str = "date timestamp ts datetime time day when created started utc at";
const INPUTS: &str = "size len length dim dims batch bs seq seqlen shape width height depth heads threads workers rate \
    concurrency block tile rank gpus procs ctx context channels layers sparsity density dropout budget limit tp pp dp";
const RUN_COUNTERS: &str = "repeat repeats rep reps repetition repetitions iter iters iteration iterations warmup warmups \
    trial trials run runs round rounds seed sample index idx pid issue checksum attempt unnamed";
const LABELS: &str =
    "id uuid guid hash checksum log logfile note notes remark remarks comment comments description message msg ref url";
const STATUSES: &str = "status state result outcome decision disposition ok success passed correct valid failed skipped oom \
    error failure exit returncode";

pub struct Name {
    /// The last part of a nested name, in the form of [`key`].
    pub last: String,
    whole: String,
    pub words: Vec<String>,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let last = name.rsplit('.').next().unwrap_or(name);
        let joined = |text: &str| key(&words(text).join("_"));
        Self { last: joined(last), whole: joined(name), words: words(last) }
    }

    /// The role that this very name stands for, and its rank among the names for it.
    pub fn exact(&self) -> Option<(Role, usize)> {
        [&self.whole, &self.last].into_iter().find_map(|name| {
            EXACT.iter().find_map(|&(role, names)| Some((role, names.split(' ').position(|known| known == name)?)))
        })
    }

    pub fn is_nested(&self) -> bool {
        self.last != self.whole
    }

    pub fn suggests_date(&self) -> bool {
        any_listed(DATES, &self.words)
    }

    pub fn suggests_input(&self) -> bool {
        let is_letter = self.last.len() == 1 && self.last.starts_with(char::is_alphabetic);
        let is_count = self.words.first().is_some_and(|first| listed("n num", first));
        is_letter
            || is_count
            || any_listed(INPUTS, &self.words)
            || any_listed("axes params config args", &words(&self.whole))
    }

    /// As [`Self::suggests_input`], less the counts, which may be results: `n_kernels`.
    pub fn names_input(&self) -> bool {
        self.suggests_input() && (self.is_nested() || self.last.len() == 1 || any_listed(INPUTS, &self.words))
    }

    /// `iters`, `n_repeats`, `run_id`: how the run was carried out, and not what it measured.
    pub fn counts_runs(&self) -> bool {
        any_listed(RUN_COUNTERS, &self.words)
            && self.words.iter().all(|word| {
                listed(RUN_COUNTERS, word)
                    || listed("n num count id no number steps", word)
                    || word.parse::<u32>().is_ok()
            })
    }

    pub fn is_label(&self) -> bool {
        self.words.last().is_some_and(|word| listed(LABELS, word))
    }

    pub fn is_status(&self) -> bool {
        any_listed(STATUSES, &self.words)
    }

    pub fn is_version(&self) -> bool {
        any_listed("version ver capability driver cuda rocm cudnn python torch compiler", &self.words)
            || any_listed("libs versions", &words(&self.whole))
    }

    pub fn is_value(&self) -> bool {
        listed("value val metric_value values result", &self.last)
    }
}

/// How well a name stands for a role, the best being 0; `None` if it does not.
pub fn rank_by_name(name: &str, role: Role) -> Option<usize> {
    Name::new(name).exact().filter(|exact| exact.0 == role).map(|exact| exact.1)
}

/// Whether lower-case text names a GPU or a CPU.
pub fn names_processor(text: &str) -> bool {
    ["nvidia ", "geforce", "tesla ", "radeon", "instinct", "intel(r)", "xeon", "epyc", "ryzen", "apple m"]
        .iter()
        .any(|maker| text.contains(maker))
}
