//! Builds the store from raw tables and their roles.

use super::{
    BENCHMARK, Benchmark, Combine, ConfigId, Dim, File, MetricId, Reading, RevisionId, RunKind, Store, files, formula,
    metrics::{
        Piece, {self},
    },
    revisions,
};
use crate::{
    column::{Field, Grouping},
    import::{Coded, Table},
    metric::Unit,
    roles::{Plan, Sheet, SheetDim},
    sort::Sort,
    text::words,
};
use rustc_hash::FxHashMap;
use std::{mem::take, rc::Rc};

impl Store {
    /// `tables` are [`files::in_order`], and `plans` are theirs.
    pub fn build(tables: &[Rc<Table>], plans: &[Plan], reading: &Reading) -> Self {
        let plans: Vec<Plan> = plans.iter().map(|plan| plan.corrected(&reading.roles)).collect();
        let mut plan_of = vec![0; tables.len()];
        plans.iter().enumerate().for_each(|(at, plan)| plan.tables.iter().for_each(|&table| plan_of[table] = at));
        let mut sheets: Vec<Sheet> =
            tables.iter().zip(&plan_of).map(|(table, &plan)| Sheet::new(table, &plans[plan])).collect();
        let mut store = Self { plans, ..Self::default() };
        for ((table, sheet), plan) in tables.iter().zip(&mut sheets).zip(plan_of) {
            store.add_file(table, sheet, plan);
        }
        let named_by_file = name_benchmarks(tables, &mut sheets, reading);
        let mut configs = store.index_configs(&mut sheets);
        let mut points = store.index_points(&sheets, &mut configs, reading.combine);
        store.add_runs(sheets, points.ids(), reading);
        store.metrics.extend(super::speedups::derive(&store));
        for (name, text) in &reading.formulas {
            match formula::derive(&store, name, text, configs.ids()) {
                Ok(metric) => store.metrics.push(metric),
                Err(cause) => store.broken_formulas.push((name.clone(), cause)),
            }
        }
        for super::Metric { meaning, .. } in &mut store.metrics {
            if let Some(unit) = reading.units.get(&meaning.name) {
                meaning.set_unit(Unit::parse(unit));
            }
            meaning.better = reading.better.get(&meaning.name).copied().unwrap_or(meaning.better);
        }
        store.describe_benchmarks(configs.ids());
        store.look_alike = named_by_file > 1 && reading.combine == Combine::Auto && store.benchmarks_share_shapes();
        store
    }

    fn add_file(&mut self, table: &Rc<Table>, sheet: &mut Sheet, plan: usize) {
        let first = self.run_count();
        let mut skipped = table.problems.clone();
        skipped.append(&sheet.skipped, 0);
        self.files.push(File {
            table: table.clone(),
            plan,
            span: first..first + sheet.count as u32,
            rows: sheet.rows.take(),
            revision: None,
            repository: sheet.repository.take(),
            skipped,
            bad_cells: take(&mut sheet.bad_cells),
            non_finite: sheet.non_finite,
            failed: sheet.failed.iter().filter(|&&failed| failed).count(),
        });
    }

    /// Builds the dimensions, and returns the configuration of each measurement.
    fn index_configs(&mut self, sheets: &mut [Sheet]) -> Grouping {
        let mut configs = Grouping::new(self.run_count() as usize);
        let mut columns = Vec::new();
        for (field, mut shares) in join_fields(sheets) {
            let (dim, recodings) =
                Dim::new(field, &shares.iter().map(|(_, coded)| &coded.labels[..]).collect::<Vec<_>>());
            for ((_, coded), recoding) in shares.iter_mut().zip(recodings) {
                coded.codes.iter_mut().for_each(|code| *code = recoding[*code as usize]);
            }
            let mut codes =
                if sheets.len() == 1 { shares.remove(0).1.codes } else { vec![0; self.run_count() as usize] };
            for (file, coded) in shares {
                let own = codes[self.files[file].span.start as usize..].iter_mut().zip(coded.codes);
                own.for_each(|(code, own)| *code = if *code == 0 { own } else { *code });
            }
            configs.add(&codes, dim.labels.len());
            self.dims.push(dim);
            columns.push(codes);
        }
        let firsts = configs.firsts();
        let mut settings = Grouping::new(firsts.len());
        for (dim, codes) in self.dims.iter_mut().zip(columns) {
            dim.codes = firsts.iter().map(|&run| codes[run as usize]).collect();
            if !dim.field.is_axis() {
                settings.add(&dim.codes, dim.labels.len());
            }
        }
        self.settings = settings.ids().to_vec();
        configs
    }

    /// Orders the revisions, and returns the point of each measurement.
    fn index_points(&mut self, sheets: &[Sheet], configs: &mut Grouping, combine: Combine) -> Grouping {
        let benchmarks = self.dims.first().map_or(&[][..], |dim| &dim.codes);
        let (revisions, rule, of_run) = revisions::assign(&mut self.files, sheets, configs, benchmarks, combine);
        let mut points = configs.clone();
        points.add(&of_run, revisions.len());
        (self.revisions, self.order_rule, self.runs) = (revisions, rule, points.buckets());
        let configs = configs.ids();
        self.point_configs = self.runs.iter().map(|runs| ConfigId(configs[runs[0] as usize])).collect();
        self.point_revisions = self.runs.iter().map(|runs| RevisionId(of_run[runs[0] as usize])).collect();
        self.first_points = vec![0; self.config_count() + 1];
        self.point_configs.iter().zip(1..).for_each(|(config, end)| self.first_points[config.at() + 1] = end);
        points
    }

    /// Takes the dates, outcomes and values of the measurements.
    fn add_runs(&mut self, mut sheets: Vec<Sheet>, points: &[u32], reading: &Reading) {
        if let [sheet] = &mut sheets[..] {
            self.dates = sheet.dates.take().unwrap_or_default();
        } else if sheets.iter().any(|sheet| sheet.dates.is_some()) {
            sheets
                .iter_mut()
                .for_each(|sheet| self.dates.extend(sheet.dates.take().unwrap_or_else(|| vec![f64::NAN; sheet.count])));
        }
        let is_plain = self.files.iter().all(|file| file.failed == 0)
            && sheets.iter().flat_map(|sheet| &sheet.metrics).all(|metric| !metric.is_long);
        if !is_plain {
            self.kinds = sheets
                .iter()
                .flat_map(|sheet| &sheet.failed)
                .map(|&failed| if failed { RunKind::Failed } else { RunKind::Plain })
                .collect();
        }
        let is_alone = sheets.len() == 1;
        let pieces = sheets.into_iter().zip(&self.files).flat_map(|(sheet, file)| {
            let benchmark = |run: u32| self.dim(BENCHMARK).code(self.point_configs[points[run as usize] as usize]);
            let mut is_present = vec![false; self.dim(BENCHMARK).labels.len()];
            file.span.clone().take_while(|_| !is_alone).for_each(|run| is_present[benchmark(run) as usize] = true);
            let benchmarks: Rc<[u32]> = (0..).zip(is_present).filter_map(|(code, own)| own.then_some(code)).collect();
            sheet.metrics.into_iter().map(move |own| Piece {
                span: file.span.clone(),
                benchmarks: benchmarks.clone(),
                own,
            })
        });
        let pieces: Vec<Piece> = pieces.collect();
        self.mark_continued(&pieces, points);
        self.metrics = metrics::join(pieces, points.len(), reading);
    }

    /// In long form, a point has as many measurements as its most repeated metric has rows.
    fn mark_continued(&mut self, pieces: &[Piece], points: &[u32]) {
        let (mut most, mut counts) = (Vec::new(), FxHashMap::<(usize, &str), u32>::default());
        for Piece { span, own, .. } in pieces.iter().filter(|piece| piece.own.is_long) {
            most.resize(self.runs.count(), 0);
            for run in own.values.each().map(|(at, _)| (span.start + at) as usize) {
                let point = points[run] as usize;
                let count = counts.entry((point, &own.meaning.name)).or_default();
                *count += 1;
                self.kinds[run] = if *count > most[point] { RunKind::Plain } else { RunKind::Continued };
                most[point] = most[point].max(*count);
            }
        }
    }

    /// Notes each benchmark's configurations, dimensions and metrics. `configs` gives that of each measurement.
    fn describe_benchmarks(&mut self, configs: &[u32]) {
        let Some(names) = self.dims.first() else { return };
        let range = |code: u32| {
            names.codes.partition_point(|&own| own < code) as u32
                ..names.codes.partition_point(|&own| own <= code) as u32
        };
        let mut benchmarks: Vec<Benchmark> = (0..names.labels.len() as u32)
            .map(|code| Benchmark { configs: range(code), ..Benchmark::default() })
            .collect();
        for (id, dim) in self.dim_ids().zip(&self.dims) {
            let mut seen_in = vec![usize::MAX; dim.labels.len()];
            for (at, benchmark) in benchmarks.iter_mut().enumerate() {
                let values = dim
                    .codes(&benchmark.configs)
                    .iter()
                    .filter(|&&code| code != 0 && std::mem::replace(&mut seen_in[code as usize], at) != at)
                    .count();
                benchmark.dims.extend((values > 0).then_some((id, values)));
            }
        }
        let present = benchmarks.iter().filter(|benchmark| !benchmark.configs.is_empty()).count();
        for (metric, id) in self.metrics.iter().zip((0..).map(MetricId)) {
            let mut found = 0;
            for (run, _) in metric.values.each() {
                let metrics = &mut benchmarks[names.codes[configs[run as usize] as usize] as usize].metrics;
                if metrics.last() != Some(&id) {
                    metrics.push(id);
                    found += 1;
                }
                if found == present {
                    break;
                }
            }
        }
        self.benchmarks = benchmarks;
    }

    fn benchmarks_share_shapes(&self) -> bool {
        let mut shapes = Grouping::new(self.config_count());
        self.dim_ids()
            .filter(|&id| id != BENCHMARK)
            .for_each(|id| shapes.add(&self.dim(id).codes, self.dim(id).labels.len()));
        self.plans.len() == 1 && shapes.count() * 3 <= self.config_count() * 2
    }
}

/// Gives every measurement a benchmark, and returns how many files supplied the name.
fn name_benchmarks(tables: &[Rc<Table>], sheets: &mut [Sheet], reading: &Reading) -> usize {
    let mut named_by_file = 0;
    for (table, sheet) in tables.iter().zip(sheets) {
        let from_file = match reading.combine {
            Combine::Auto => files::benchmark(&table.name),
            Combine::Benchmarks => files::stem(&table.name).into(),
            Combine::Revisions | Combine::Repeats
                if tables.iter().all(|other| files::benchmark(&other.name) == files::benchmark(&table.name)) =>
            {
                files::benchmark(&table.name)
            }
            Combine::Revisions | Combine::Repeats => "results".into(),
        };
        let at = sheet.dims.iter().position(|dim| dim.field == Field::Benchmark).unwrap_or_else(|| {
            named_by_file += 1;
            sheet.dims.push(SheetDim {
                field: Field::Benchmark,
                coded: Coded { labels: vec![String::new()], codes: vec![0; sheet.count] },
            });
            sheet.dims.len() - 1
        });
        for label in &mut sheet.dims[at].coded.labels {
            if label.is_empty() {
                label.clone_from(&from_file);
            } else if reading.combine == Combine::Benchmarks {
                *label = format!("{from_file}: {label}");
            }
            // A benchmark may have been renamed more than once. The bound ends a cycle.
            for _ in 0..reading.merges.len() {
                let Some(renamed) = reading.merges.get(label) else { break };
                label.clone_from(renamed);
            }
        }
    }
    named_by_file
}

/// Each field with its share of each file: benchmark, host, hardware, then tags and axes in recorded order.
fn join_fields(sheets: &mut [Sheet]) -> Vec<(Field, Vec<(usize, Coded)>)> {
    let (mut fields, mut known) =
        (Vec::<(Field, Vec<(usize, Coded)>)>::new(), FxHashMap::<String, Vec<usize>>::default());
    for (file, sheet) in sheets.iter_mut().enumerate() {
        for SheetDim { field, coded } in take(&mut sheet.dims) {
            // Files may spell a name differently. Within one file, `B` and `b` are two fields.
            let spellings = known.entry(words::key(&field.key())).or_default();
            let is_free = |at: &&usize| fields[**at].1.iter().rev().take(1).all(|share| share.0 != file);
            match spellings.iter().find(|&&at| fields[at].0 == field).or_else(|| spellings.iter().find(is_free)) {
                Some(&at) => fields[at].1.push((file, coded)),
                None => {
                    spellings.push(fields.len());
                    fields.push((field, vec![(file, coded)]));
                }
            }
        }
    }
    fields.order_by_key(|(field, _)| match field {
        Field::Tag(_) => Field::Tag(String::new()),
        Field::Axis(_) => Field::Axis(String::new()),
        other => other.clone(),
    });
    fields
}
