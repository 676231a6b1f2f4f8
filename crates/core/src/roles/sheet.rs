//! One file's measurements: its raw columns with their roles applied.

use super::{
    Assignment, Plan, case, cells,
    unfold::{Results, Unfolding, found},
};
use crate::{
    column::{Field, Grouping, Role},
    import::{Cause, Cell, Coded, Column, Problems, Table},
    roles::SheetMetric,
    sort::{Sort, distinct},
    text::{number, words},
};

pub struct SheetDim {
    pub field: Field,
    /// Labels may repeat, and the empty label is no value. An axis has exact numbers for labels.
    pub coded: Coded,
}

pub struct Sheet {
    pub count: usize,
    /// The row of each measurement; `None` where they are the same.
    pub rows: Option<Vec<u32>>,
    pub failed: Vec<bool>,
    pub dims: Vec<SheetDim>,
    pub metrics: Vec<SheetMetric>,
    pub dates: Option<Vec<f64>>,
    pub revisions: Option<Coded>,
    /// A code for the run id of each row of the table.
    pub run_codes: Option<Vec<u32>>,
    pub order: Option<Vec<f64>>,
    pub branches: Option<Coded>,
    pub repository: Option<String>,
    /// Rows that are no measurement.
    pub skipped: Problems,
    /// Cells that could not be read. The rest of their rows stays.
    pub bad_cells: Problems,
    pub non_finite: usize,
}

impl Sheet {
    pub fn new(table: &Table, plan: &Plan) -> Self {
        let mut source =
            Unfolding { table, plan, found: vec![0; table.rows()], problems: Problems::default(), non_finite: 0 };
        let results = source.results();
        source.keep_text_results();
        let mut failed = failures(&source, &results);
        let (mut dims, aggregates) = dims(&mut source);
        let mut skipped = Problems::default();
        for row in aggregates {
            skipped.add(Cause::Aggregate, table.lines[row]);
            (source.found[row], failed[row]) = (found::AGGREGATE, false);
        }
        let layout = Layout::new(&source, &results, &failed, &mut skipped);
        let rows = layout.rows();
        let by_measurement = |coded: Coded| Coded { codes: gather(coded.codes, &rows), ..coded };
        dims = dims.into_iter().map(|dim| SheetDim { coded: by_measurement(dim.coded), ..dim }).collect();
        dims.extend(layout.provider_tag());
        let count = rows.as_ref().map_or(table.rows(), Vec::len);
        let any_failed = failed.contains(&true);
        let metrics = results.into_iter().map(|results| {
            let provider =
                layout.providers.iter().position(|name| Some(name) == results.provider.as_ref()).unwrap_or(0);
            let place = |row: usize, sample| layout.place(row, provider, sample).filter(|_| !failed[row]);
            results.into_metric(count, if rows.is_some() || any_failed { Some(&place) } else { None })
        });
        let metrics = metrics.collect();
        let revisions = [Role::Revision, Role::Run].into_iter().filter_map(|role| source.text(role)).reduce(Coded::or);
        let dates = numbers(&mut source, Role::Date, |assigned, cell| assigned.notation.date(cell));
        let order = numbers(&mut source, Role::Order, |assigned, cell| {
            assigned.notation.number(cell).or_else(|| assigned.notation.date(cell))
        });
        Self {
            count,
            dims,
            metrics,
            failed: gather(failed, &rows),
            dates: dates.map(|dates| gather(dates, &rows)),
            order: order.map(|order| gather(order, &rows)),
            revisions: revisions.map(by_measurement),
            run_codes: run_codes(&source),
            branches: source
                .text(Role::Branch)
                .map(|coded| by_measurement(coded.relabel(|name| name.trim_start_matches("refs/heads/").into()))),
            repository: source.text(Role::Repository).and_then(|coded| coded.labels.get(1).cloned()),
            skipped,
            bad_cells: source.problems,
            non_finite: source.non_finite,
            rows,
        }
    }
}

/// Runs differ if any of their ids does. A column that counts, such as `run` or `trial`, may count repeats in one run.
fn run_codes(source: &Unfolding) -> Option<Vec<u32>> {
    let is_run_id = |(column, _): &(&Column, &Assignment)| {
        words::listed("run_id run_uuid job_id fork pid", &words::key(&column.name))
    };
    let mut columns = source.columns(Role::Run).chain(source.columns(Role::Note).filter(is_run_id)).peekable();
    columns.peek()?;
    let mut runs = Grouping::new(source.table.rows());
    for (column, _) in columns {
        let ids = column.coded(source.table.rows());
        runs.add(&ids.codes, ids.labels.len());
    }
    Some(runs.ids().to_vec())
}

fn gather<T: Copy>(by_row: Vec<T>, rows: &Option<Vec<u32>>) -> Vec<T> {
    match rows {
        Some(rows) => rows.iter().map(|&row| by_row[row as usize]).collect(),
        None => by_row,
    }
}

/// Where each row's measurements are: one for each provider and sample.
struct Layout {
    /// The first measurement of each row, and the total. `None` where each row is one.
    starts: Option<Vec<u32>>,
    providers: Vec<String>,
}

impl Layout {
    fn new(source: &Unfolding, results: &[Results], failed: &[bool], skipped: &mut Problems) -> Self {
        let providers = distinct(results.iter().filter_map(|results| results.provider.clone()));
        let is_kept = |row: usize| failed[row] || source.found[row] & found::CELL != 0;
        if providers.is_empty() && !results.iter().any(Results::has_lists) && (0..failed.len()).all(is_kept) {
            return Self { starts: None, providers };
        }
        let mut sizes = vec![1; failed.len()];
        for (row, sample, _) in results.iter().filter(|results| results.has_lists()).flat_map(Results::each) {
            sizes[row] = sizes[row].max(if failed[row] { 1 } else { sample + 1 });
        }
        let mut starts = vec![0];
        for (row, size) in sizes.into_iter().enumerate() {
            if !is_kept(row) && source.found[row] != found::AGGREGATE && !source.plan.profile.describes_runs {
                skipped.add(Cause::NoValue, source.table.lines[row]);
            }
            starts.push(starts[row] + if is_kept(row) { size * providers.len().max(1) as u32 } else { 0 });
        }
        Self { starts: Some(starts), providers }
    }

    fn rows(&self) -> Option<Vec<u32>> {
        let spans = self.starts.as_ref()?.windows(2).zip(0..);
        Some(spans.flat_map(|(span, row)| (span[0]..span[1]).map(move |_| row)).collect())
    }

    fn place(&self, row: usize, provider: usize, sample: u32) -> Option<u32> {
        let Some(starts) = &self.starts else { return Some(row as u32) };
        Some(starts[row] + sample * self.providers.len().max(1) as u32 + provider as u32)
            .filter(|&at| at < starts[row + 1])
    }

    fn provider_tag(&self) -> Option<SheetDim> {
        let total = *self.starts.as_ref().filter(|_| !self.providers.is_empty())?.last()?;
        let labels = [String::new()].into_iter().chain(self.providers.iter().cloned()).collect();
        let codes = (0..total).map(|at| 1 + at % self.providers.len() as u32).collect();
        Some(SheetDim { field: Field::Tag("provider".into()), coded: Coded { labels, codes } })
    }
}

fn failures(source: &Unfolding, results: &[Results]) -> Vec<bool> {
    let mut failed: Vec<bool> = source
        .found
        .iter()
        .map(|bits| bits & (found::FAILURE | found::NUMBER) == found::FAILURE || bits & found::NOTICE != 0)
        .collect();
    for (column, assigned) in source.columns(Role::Status) {
        let mut marked = vec![false; failed.len()];
        column.fill(&mut marked, |cell| cells::is_failure(&assigned.name, &cell.text()));
        failed.iter_mut().zip(marked).for_each(|(failed, marked)| *failed |= marked);
    }
    // Scripts write zeros for a run that failed. One zero is a value; a time and a rate that are both zero are not.
    let declares = source.plan.columns.iter().any(|column| column.column.starts_with("metrics."));
    let speeds: Vec<&Results> =
        results.iter().filter(|results| results.meaning.cannot_be_zero() && results.provider.is_none()).collect();
    if !declares && speeds.len() > 1 && speeds.iter().filter(|results| results.has_zero()).count() > 1 {
        let mut zeros = vec![0i32; failed.len()];
        for (row, _, value) in speeds.into_iter().flat_map(Results::each) {
            zeros[row] = if value == 0.0 { zeros[row].saturating_add(1) } else { i32::MIN };
        }
        failed.iter_mut().zip(zeros).for_each(|(failed, zeros)| *failed |= zeros > 1);
    }
    failed
}

/// The columns of a role as one number a row.
fn numbers(source: &mut Unfolding, role: Role, read: fn(&Assignment, Cell) -> Option<f64>) -> Option<Vec<f64>> {
    let mut all = None;
    for (column, assigned) in source.columns(role).collect::<Vec<_>>().into_iter().rev() {
        let all = all.get_or_insert_with(|| vec![f64::NAN; source.table.rows()]);
        let mut any_bad = false;
        column.fill(all, |cell| {
            let value = read(assigned, cell);
            any_bad |= value.is_none() && !cells::is_blank(&cell.text());
            value.unwrap_or(f64::NAN)
        });
        for row in column.runs().flatten().take_while(|_| any_bad).filter(|&row| all[row].is_nan()) {
            source.problems.add(Cause::NotADate { column: assigned.column.clone() }, source.table.lines[row]);
        }
    }
    all
}

/// The dimensions by row, and the rows that only sum up others.
fn dims(source: &mut Unfolding) -> (Vec<SheetDim>, Vec<usize>) {
    let rows = source.table.rows();
    let (mut dims, mut aggregates) = (Vec::<SheetDim>::new(), footer_rows(source));
    for (role, field) in
        [(Role::Benchmark, Field::Benchmark), (Role::Host, Field::Host), (Role::Hardware, Field::Hardware)]
    {
        dims.extend(source.text(role).map(|coded| SheetDim { field, coded: coded.relabel(cells::label) }));
    }
    for (column, assigned) in source.columns(Role::Tag) {
        dims.push(SheetDim {
            field: Field::Tag(assigned.name.clone()),
            coded: column.coded(rows).relabel(cells::label),
        });
    }
    for (column, assigned) in source.columns(Role::Axis) {
        dims.extend(axes(source, column, assigned, &mut aggregates));
    }
    if let Some((names, (column, assigned))) = source.text(Role::AxisName).zip(source.columns(Role::AxisValue).next()) {
        let values =
            column.coded(rows).relabel(|text| assigned.notation.position(text).map(axis_label).unwrap_or_default());
        for (name, code) in names.labels.iter().zip(0..).skip(1) {
            let codes = names
                .codes
                .iter()
                .zip(&values.codes)
                .map(|(&named, &value)| if named == code { value } else { 0 })
                .collect();
            dims.insert(
                0,
                SheetDim { field: Field::Axis(name.clone()), coded: Coded { labels: values.labels.clone(), codes } },
            );
        }
    }
    name_from_profile(source.plan, &mut dims, rows);
    for (column, assigned) in source.columns(Role::Case) {
        add_cases(column.coded(rows), &assigned.name, &mut dims);
    }
    dims.order_by_key(|dim| source.plan.profile.precedence(dim.field.name()));
    (dims, distinct(aggregates))
}

/// Adds the settings in a column of names. What is left names the benchmark, unless another column does.
fn add_cases(names: Coded, column: &str, dims: &mut Vec<SheetDim>) {
    let (rest, settings) = case::split(&names.labels);
    let is_named = dims.iter().any(|dim| dim.field == Field::Benchmark);
    let remainder = (if is_named { Field::Tag(column.into()) } else { Field::Benchmark }, rest);
    for (field, labels) in [remainder].into_iter().chain(settings) {
        let field = match field {
            _ if dims.iter().all(|dim| dim.field != field) => field,
            Field::Axis(key) => Field::Axis(format!("{column}.{key}")),
            other => Field::Tag(format!("{column}.{}", other.name())),
        };
        dims.push(SheetDim { field, coded: Coded { labels, codes: names.codes.clone() }.relabel(cells::label) });
    }
}

/// A fraction is cut to 15 figures, so that the 0.30000000000000004 of a loop is the 0.3 that was meant.
fn axis_label(value: f64) -> String {
    number::exact(if value.fract() == 0.0 { value } else { format!("{value:.14e}").parse().unwrap_or(value) })
}

/// The rows at the foot of a table that sum it up. `sum` or `mean` may also name a benchmark, and then the row has
/// its other settings too.
fn footer_rows(source: &Unfolding) -> Vec<usize> {
    let (table, plan) = (source.table, source.plan);
    let Some((first, others)) = table.columns.split_first().filter(|_| !table.format.is_json()) else {
        return Vec::new();
    };
    let settings: Vec<&Column> = others
        .iter()
        .filter(|column| {
            matches!(
                plan.assignment(column).role,
                Role::Tag | Role::Benchmark | Role::Case | Role::Host | Role::Revision
            )
        })
        .collect();
    let is_footer = |row: &usize| {
        let label = first.cell(*row).map(Cell::text).unwrap_or_default();
        let is_bare = if settings.is_empty() {
            !label.eq_ignore_ascii_case("sum") && !label.eq_ignore_ascii_case("mean")
        } else {
            settings.iter().all(|column| column.cell(*row).is_none())
        };
        cells::is_aggregate(&label) && is_bare && plan.assignment(first).role != Role::MetricName
    };
    (1..table.rows()).rev().take_while(is_footer).collect()
}

/// The axis in a column, or one for each place of its shapes. Text has no place on an axis; it becomes a tag, so that
/// rows that differ in it are not taken for repeats.
fn axes(source: &mut Unfolding, column: &Column, assigned: &Assignment, aggregates: &mut Vec<usize>) -> Vec<SheetDim> {
    let coded = column.coded(source.table.rows());
    let read = |text: &String| assigned.notation.position(text).map(|value| vec![value]).or_else(|| cells::list(text));
    let places: Vec<Option<Vec<f64>>> = coded.labels.iter().map(read).collect();
    let is_text = |code: usize| {
        code > 0
            && places[code].is_none()
            && !cells::is_blank(&coded.labels[code])
            && coded.labels[code].parse::<f64>().is_err()
    };
    let mut dims = Vec::new();
    if (0..places.len()).any(is_text) {
        for (row, &code) in coded.codes.iter().enumerate().filter(|(_, code)| is_text(**code as usize)) {
            if cells::is_aggregate(&coded.labels[code as usize]) {
                aggregates.push(row);
            } else {
                source.problems.add(Cause::NotANumber { column: assigned.column.clone() }, source.table.lines[row]);
            }
        }
        let codes = coded.codes.iter().map(|&code| if is_text(code as usize) { code } else { 0 }).collect();
        dims.push(SheetDim {
            field: Field::Tag(format!("{} (text)", assigned.name)),
            coded: Coded { labels: coded.labels.clone(), codes },
        });
    }
    /// No tensor has more dimensions, so a longer list is no shape.
    const MOST_PLACES: usize = 16;
    let width = places.iter().flatten().map(Vec::len).max().unwrap_or(0);
    if width > MOST_PLACES {
        return vec![SheetDim { field: Field::Tag(assigned.name.clone()), coded }];
    }
    for (place, codes) in std::iter::repeat_n(coded.codes, width).enumerate() {
        let labels = places.iter().map(|values| {
            values.as_ref().and_then(|values| values.get(place)).map(|&value| axis_label(value)).unwrap_or_default()
        });
        let name = if assigned.holds_lists() { format!("{}[{place}]", assigned.name) } else { assigned.name.clone() };
        dims.push(SheetDim { field: Field::Axis(name), coded: Coded { labels: labels.collect(), codes } });
    }
    dims
}

/// Names the benchmark where the harness implies it.
fn name_from_profile(plan: &Plan, dims: &mut Vec<SheetDim>, rows: usize) {
    let Some(name) = plan.profile.benchmark else { return };
    let mut named = Coded { labels: vec![String::new(), name.into()], codes: vec![1; rows] };
    for &(axis, name) in plan.profile.benchmark_where_zero {
        let Some(SheetDim { coded, .. }) = dims.iter_mut().find(|dim| dim.field == Field::Axis(axis.into())) else {
            continue;
        };
        let zeros = (0..rows).filter(|&row| coded.label(row) == "0");
        zeros.for_each(|row| named.codes[row] = named.labels.len() as u32);
        named.labels.push(name.into());
        coded.labels.iter_mut().filter(|label| *label == "0").for_each(String::clear);
    }
    dims.push(SheetDim { field: Field::Benchmark, coded: named });
}
