//! Gathers suite results from the dashboard's raw rows, from v3 records and from inductor's CSV files.
//!
//! It reads the raw columns, since a model's accuracy is text and so no part of the store.

use super::{Group, Models, Setting};
use crate::{
    import::{Cell, Coded, Table},
    roles::Notation,
    sort::Sort,
    store::{
        Store, {self},
    },
    text::words::{
        listed, {self},
    },
};
use std::collections::BTreeMap;

const UNKNOWN: &str = "unknown";
const SUITES: [&str; 3] = ["torchbench", "huggingface", "timm_models"];
const FIGURES: [&str; 3] = ["speedup", "compression_ratio", "compilation_latency"];

#[derive(Clone, Debug)]
pub struct Workflow {
    pub id: String,
    pub commit: String,
    pub branch: String,
    /// Its earliest row; NaN without dates.
    pub date: f64,
}

#[derive(Default)]
pub struct Suites {
    /// Oldest first; ties go by id.
    pub workflows: Vec<Workflow>,
    /// For each group, its models by the id of the workflow.
    pub groups: BTreeMap<Group, BTreeMap<String, Models>>,
    /// Results that came more than once for one model. Their median counts.
    pub duplicates: usize,
    pub blocked: usize,
}

/// A table's columns by name. Where several names are given, the first with a value counts.
struct Columns<'a>(&'a Table);

impl Columns<'_> {
    fn get(&self, names: &str) -> Coded {
        let found = names.split(' ').filter_map(|name| self.0.columns.iter().find(|column| column.name == name));
        found
            .map(|column| column.coded(self.0.rows()))
            .reduce(Coded::or)
            .unwrap_or_else(|| Coded { labels: vec![String::new()], codes: vec![0; self.0.rows()] })
    }
}

/// The first item of a JSON list, or the text itself.
fn first_item(text: &str) -> &str {
    text.split(',').next().unwrap_or(text).trim_matches(['[', ']', '"', ' '])
}

/// What a path such as `inductor_no_cudagraphs_huggingface_amp_training_cuda_h100_accuracy.csv` says:
/// the backend, suite, dtype, mode, device and arch.
fn parse_output(path: &str) -> [&str; 6] {
    let name = store::stem(path).rsplit('/').next().unwrap_or(path);
    let Some((suite, (backend, rest))) =
        SUITES.iter().find_map(|suite| Some((*suite, name.split_once(&format!("_{suite}_"))?)))
    else {
        return ["", SUITES.into_iter().find(|suite| name.contains(suite)).unwrap_or_default(), "", "", "", ""];
    };
    let rest =
        ["_accuracy", "_performance"].iter().find_map(|kind| rest.split_once(kind)).map_or(rest, |split| split.0);
    let mut parts = rest.splitn(4, '_');
    let [dtype, mode, device, arch] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    [backend, suite, dtype, mode, device, arch]
}

fn compiler_name(backend: &str) -> &str {
    match backend.strip_prefix("inductor_") {
        _ if backend == "inductor" => "cudagraphs",
        Some("with_cudagraphs") => "cudagraphs",
        Some("no_cudagraphs") => "default",
        Some("dynamic") => "cudagraphs_dynamic",
        Some("with_cudagraphs_freezing") => "cudagraphs_freezing",
        Some(rest) if listed("cpp_wrapper aot_inductor cudagraphs_low_precision export eager", rest) => rest,
        _ => backend,
    }
}

impl Suites {
    pub fn new(store: &Store) -> Self {
        let (mut suites, mut workflows) = (Self::default(), BTreeMap::<String, Workflow>::new());
        for file in store.files.iter().filter(|file| store.plans[file.plan].is_pytorch()) {
            suites.add(&file.table, &mut workflows);
        }
        workflows.retain(|id, _| suites.groups.values().any(|group| group.contains_key(id)));
        suites.workflows = workflows.into_values().collect();
        suites.workflows.order_by(|a, b| {
            a.date
                .total_cmp(&b.date)
                .then(store::rank(&a.id).cmp(&store::rank(&b.id)))
                .then_with(|| words::natural_order(&a.id, &b.id))
        });
        suites
    }

    fn add(&mut self, table: &Table, workflows: &mut BTreeMap<String, Workflow>) {
        let columns = Columns(table);
        let [ids, commits, branches, dates] =
            ["workflow_id id", "commit head_sha", "branch head_branch", "granularity_bucket timestamp"]
                .map(|names| columns.get(names));
        let [benchmark, models, metrics, outputs] =
            ["benchmark.name", "model.name model name", "metric.name metric", "output benchmark.extra_info.output"]
                .map(|names| columns.get(names));
        let settings = [
            "backend",
            "suite model.origins",
            "dtype benchmark.dtype",
            "mode benchmark.mode",
            "device dev benchmark.extra_info.device runners.0.name",
            "arch benchmark.extra_info.arch runners.0.type",
        ]
        .map(|names| columns.get(names));
        let [values, accuracies] = [
            "value metric.benchmark_values",
            "accuracy extra_info.benchmark_values metric.extra_info.benchmark_values",
        ]
        .map(|names| columns.get(names));
        let wide = FIGURES.map(|name| columns.get(name));
        let dates: Vec<f64> = dates
            .codes
            .iter()
            .map({
                let known: Vec<f64> = dates
                    .labels
                    .iter()
                    .map(|text| Notation::default().date(Cell::Text(text)).unwrap_or(f64::NAN))
                    .collect();
                move |&code| known[code as usize]
            })
            .collect();
        let paths = outputs.labels.iter().map(|path| if path.is_empty() { &table.name } else { path });
        let paths: Vec<([&str; 6], bool)> =
            paths.map(|path| (parse_output(path), path.contains("_accuracy"))).collect();
        // A CSV file names no workflow. Its folder stands for one.
        let folder = table.name.rsplit_once('/').map_or(UNKNOWN, |path| path.0);
        for row in (0..table.rows()).filter(|&row| listed(" TorchInductor", benchmark.label(row))) {
            let id = Some(ids.label(row)).filter(|id| !id.is_empty()).unwrap_or(folder);
            let workflow = workflows.entry(id.into()).or_insert_with(|| Workflow {
                id: id.into(),
                commit: UNKNOWN.into(),
                branch: UNKNOWN.into(),
                date: f64::NAN,
            });
            workflow.date = workflow.date.min(dates[row]);
            for (known, stated) in
                [(&mut workflow.commit, commits.label(row)), (&mut workflow.branch, branches.label(row))]
            {
                if !stated.is_empty() && known == UNKNOWN {
                    *known = stated.trim_start_matches("refs/heads/").into();
                }
            }
            let (from_path, is_accuracy_run) = paths[outputs.codes[row] as usize];
            let [backend, suite, dtype, mode, device, arch] = std::array::from_fn(|at| {
                [first_item(settings[at].label(row)), from_path[at], UNKNOWN]
                    .into_iter()
                    .find(|text| !text.is_empty())
                    .unwrap_or_default()
            });
            if models.label(row).is_empty() || compiler_name(backend) == "aot_eager" {
                self.blocked += usize::from(!models.label(row).is_empty());
                continue;
            }
            let setting = Setting { dtype: dtype.into(), arch: arch.into(), device: device.into(), mode: mode.into() };
            let group = self
                .groups
                .entry(Group { setting, suite: suite.into(), compiler: compiler_name(backend).into() })
                .or_default();
            let model = group.entry(id.into()).or_default().entry(models.label(row).into()).or_default();
            if listed(" accuracy", metrics.label(row)) && !accuracies.label(row).is_empty() {
                let accuracy = first_item(accuracies.label(row));
                self.duplicates += usize::from(!model.accuracy.is_empty());
                // Of two verdicts on one model, a failure stands.
                if model.accuracy.is_empty() || model.is_accurate("") {
                    model.accuracy = accuracy.into();
                }
            }
            // An accuracy run's timings are no measurement.
            for (at, name) in FIGURES.iter().enumerate().filter(|_| !is_accuracy_run) {
                let cell = if metrics.label(row) == *name { values.label(row) } else { wide[at].label(row) };
                let before = model.samples[at].len();
                model.samples[at].extend(
                    cell.trim_matches(['[', ']'])
                        .split(',')
                        .filter_map(|item| item.trim().parse::<f64>().ok())
                        .filter(|value| value.is_finite() && *value > 0.0),
                );
                self.duplicates += usize::from(before > 0 && model.samples[at].len() > before);
            }
        }
    }
}
