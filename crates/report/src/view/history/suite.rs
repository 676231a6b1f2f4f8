//! The panels of a compiler suite: its figures over time, the compiler × suite table, and the models behind a cell.

use crate::{
    export::{
        Export, {self},
    },
    view::{
        Context,
        model::{
            Axis, AxisScale, Block, Cell, Control, Detail, Heading, Ink, Mark, Panel, Plot, Row, Rule, Stroke, Tone,
            Trace,
        },
    },
};
use benchscope_core::{
    analysis::{
        scaling::MOST_SERIES,
        suite::{
            Figure, Group, Judged, Measure, Model, Models, Setting, Suites, THRESHOLD, Workflow, {self},
        },
    },
    column::Field,
    sort::{Sort, distinct},
    state::{Edit, Param},
    text::{
        date,
        number::{
            counted, {self},
        },
    },
};
use std::rc::Rc;

struct Shown {
    suites: Rc<Suites>,
    setting: Setting,
    measure: Measure,
    /// The workflows that pass the branch and date filters.
    workflows: Vec<Workflow>,
    base: Option<Workflow>,
    new: Workflow,
}

fn setting_name(Setting { dtype, arch, device, mode }: &Setting) -> String {
    format!("dtype {dtype} · mode {mode} · device {device} · arch {arch}")
}

fn workflow_name(workflow: &Workflow) -> String {
    if workflow.commit == "unknown" { workflow.id.clone() } else { workflow.commit.chars().take(8).collect() }
}

fn cell_id(group: &Group) -> String {
    serde_json::json!([group.compiler, group.suite]).to_string()
}

fn suites(cx: &Context) -> Rc<Suites> {
    cx.memo.get("suites", || Suites::new(cx.store))
}

/// Whether any model has both an accuracy and a speedup, which a summary needs.
pub fn has_suite(cx: &Context) -> bool {
    suites(cx)
        .groups
        .values()
        .flat_map(|runs| runs.values())
        .flat_map(Models::values)
        .any(|model| !model.accuracy.is_empty() && !model.value(Measure::Speedup).is_nan())
}

pub fn panels(cx: &mut Context) -> Vec<Panel> {
    let suites = suites(cx);
    let (period, branches) = (cx.selection().period, cx.state.filter(&Field::Branch));
    let is_kept = |workflow: &&Workflow| {
        (workflow.date.is_nan() || (period.0..=period.1).contains(&workflow.date))
            && (branches.is_empty() || branches.contains(&workflow.branch))
    };
    let settings: Vec<&Setting> = distinct(suites.groups.keys().map(|group| &group.setting));
    let Some(&setting) =
        settings.iter().find(|setting| Some(setting_name(setting)) == cx.state.suite_setting).or(settings.first())
    else {
        let blocked = (suites.blocked > 0).then(|| {
            Panel::new("suite", "Compiler suite", 12)
                .empty("Every row is of aot_eager, which suite summaries leave out.", Vec::new())
        });
        return blocked.into_iter().collect();
    };
    let has_setting = |workflow: &&Workflow| {
        suites.groups.iter().any(|(group, runs)| group.setting == *setting && runs.contains_key(&workflow.id))
    };
    let workflows: Vec<Workflow> = suites.workflows.iter().filter(is_kept).filter(has_setting).cloned().collect();
    let (base, new) = (cx.state.suite_base.clone(), cx.state.suite_new.clone());
    let [base, new] =
        [base, new].map(|id| cx.named("workflow", id, |id| workflows.iter().position(|workflow| workflow.id == id)));
    let Some(new) = new.or(workflows.len().checked_sub(1)) else { return Vec::new() };
    let (base, new) = (base.or(new.checked_sub(1)).map(|at| workflows[at].clone()), workflows[new].clone());
    let measure = Measure::ALL
        .into_iter()
        .find(|measure| cx.state.suite_metric.as_deref() == Some(measure.names().0))
        .unwrap_or(Measure::Speedup);
    let options: Vec<(String, String)> =
        settings.iter().map(|setting| (setting_name(setting), setting_name(setting))).collect();
    let shown = Rc::new(Shown { setting: setting.clone(), suites: suites.clone(), measure, workflows, base, new });
    type Write = fn(&Shown) -> String;
    let exports: [(Export, Write); 4] = [
        (Export::SuiteSeriesCsv, |shown| export::suite::series_csv(&shown.suites)),
        (Export::SuiteSeriesJson, |shown| export::suite::series_json(&shown.suites)),
        (Export::SuiteTableCsv, |shown| export::suite::table_csv(&shown.suites, shown.base.as_ref(), &shown.new)),
        (Export::SuiteTableJson, |shown| export::suite::table_json(&shown.suites, shown.base.as_ref(), &shown.new)),
    ];
    for (export, write) in exports {
        let own = shown.clone();
        cx.offer(export, move |_| write(&own));
    }
    let mut table = shown.table(cx);
    table.controls.insert(0, Control::select("setting", Param::SuiteSetting, &setting_name(setting), options));
    [Some(table), shown.models(cx), (shown.workflows.len() > 1).then(|| shown.series(cx))]
        .into_iter()
        .flatten()
        .collect()
}

impl Shown {
    fn groups(&self) -> impl Iterator<Item = &Group> {
        self.suites.groups.keys().filter(|group| group.setting == self.setting)
    }

    fn sides(&self, group: &Group) -> [Option<&Models>; 2] {
        [self.base.as_ref(), Some(&self.new)].map(|workflow| self.suites.groups[group].get(&workflow?.id))
    }

    fn table(&self, cx: &mut Context) -> Panel {
        let compilers = distinct(self.groups().map(|group| &group.compiler));
        let suites = distinct(self.groups().map(|group| &group.suite));
        let rows = Measure::ALL
            .into_iter()
            .flat_map(|measure| compilers.iter().enumerate().map(move |compiler| (measure, compiler)))
            .map(|(measure, (at, compiler))| {
                let cells = suites.iter().map(|suite| {
                    let Some(group) =
                        self.groups().find(|group| group.compiler == **compiler && group.suite == **suite)
                    else {
                        return Cell::default();
                    };
                    let [base, new] = self.sides(group);
                    let edits = vec![
                        Edit::text(Param::SuiteCell, &cell_id(group)),
                        Edit::text(Param::SuiteMetric, measure.names().0),
                    ];
                    Cell { edits, ..summary_cell(measure, suite::judge(measure, compiler, base, new)) }
                });
                [if at == 0 { measure.names().1 } else { "" }.into(), compiler.as_str().into()]
                    .into_iter()
                    .chain(cells)
                    .collect::<Row>()
            });
        let headings = ["figure", "compiler"]
            .into_iter()
            .chain(suites.iter().map(|suite| suite.as_str()))
            .map(Heading::text)
            .collect();
        let mut panel = Panel::new("suite", "Compiler suite: base → new", 12).with(Block::Table(cx.fixed_table(
            "suite",
            "Compilers by suites",
            headings,
            rows.collect(),
        )));
        let options = || {
            self.workflows.iter().rev().map(|workflow| {
                (workflow.id.clone(), format!("{}  {}", workflow_name(workflow), date::day(workflow.date)))
            })
        };
        panel
            .controls
            .extend(self.base.as_ref().map(|base| Control::select("base", Param::SuiteBase, &base.id, options())));
        panel.controls.push(Control::select("new", Param::SuiteNew, &self.new.id, options()));
        panel.notes.push(format!("Better or worse: a change beyond {}% of base. Means cover the models that pass on both sides (n). Floors: pass rate 90%, speedup 0.95, compression 0.9. A cell opens its models.", THRESHOLD * 100.0));
        panel.notes.extend((self.suites.duplicates > 0).then(|| {
            format!("{} came more than once; their median counts.", counted(self.suites.duplicates, "result"))
        }));
        panel
    }

    fn models(&self, cx: &mut Context) -> Option<Panel> {
        let group = self.groups().find(|group| cx.state.suite_cell == Some(cell_id(group)))?;
        let (sides, measure) =
            (self.sides(group), if self.measure == Measure::PassRate { Measure::Speedup } else { self.measure });
        let names = distinct(sides.iter().flatten().flat_map(|models| models.keys()));
        let rows = names.into_iter().map(|name| {
            let [base, new] = sides.map(|models| models?.get(name));
            let (rank, status) = model_status(&group.compiler, base, new, self.base.is_some());
            let [old, now] = [base, new].map(|model| model.map_or(f64::NAN, |model| model.value(measure)));
            let accuracy = |model: Option<&Model>| model.map_or("–", |model| &model.accuracy).into();
            let change = if (now / old).is_finite() { number::change(now / old) } else { String::new() };
            (
                rank,
                Row::from_iter([
                    name.into(),
                    status,
                    accuracy(base),
                    accuracy(new),
                    measure.show(old).into(),
                    measure.show(now).into(),
                    Cell::from(change),
                ]),
            )
        });
        let mut rows: Vec<(u8, Row)> = rows.collect();
        rows.order_by_key(|row| row.0);
        let headings = ["model", "status", "base accuracy", "new accuracy"]
            .map(Heading::text)
            .into_iter()
            .chain(["base", "new", "change"].map(Heading::number))
            .collect();
        let table = cx.fixed_table("suite-models", "Models", headings, rows.into_iter().map(|row| row.1).collect());
        let mut panel = Panel::new(
            "suite-models",
            format!(
                "{} on {}: {} of each model",
                group.compiler,
                group.suite,
                measure.names().0.trim_start_matches("geomean_")
            ),
            12,
        );
        panel.buttons.push(crate::view::model::Action::new("Close", [Edit::clear(Param::SuiteCell)]));
        Some(panel.with(Block::Table(table)))
    }

    fn series(self: &Rc<Self>, cx: &mut Context) -> Panel {
        let (measure, groups) = (self.measure, self.groups().take(MOST_SERIES).cloned().collect::<Vec<Group>>());
        let figure = |shown: &Self, group: &Group, at: usize| {
            shown.suites.groups[group]
                .get(&shown.workflows[at].id)
                .map(|models| suite::figure(shown.measure, &group.compiler, models, None))
        };
        let (has_dates, factor) = (
            self.workflows.iter().all(|workflow| workflow.date.is_finite()),
            if measure == Measure::PassRate { 100.0 } else { 1.0 },
        );
        let traces = groups.iter().zip(0..).map(|(group, colour)| {
            let mark = |at: usize| {
                Mark::at(
                    if has_dates { self.workflows[at].date } else { at as f64 },
                    figure(self, group, at).map_or(f64::NAN, |figure| figure.value * factor),
                )
            };
            Trace::measured(
                format!("{} · {}", group.compiler, group.suite),
                Ink::Series(colour),
                Stroke::Solid,
                (0..self.workflows.len()).map(mark).collect(),
            )
        });
        let x = if has_dates {
            Axis::new("date (UTC)", AxisScale::Time)
        } else {
            Axis::new("workflow", AxisScale::Names(self.workflows.iter().map(workflow_name).collect()))
        };
        let unit = [" (×)", " (×)", " (s)", " (%)"][measure as usize];
        let floor = measure.floor().map(|floor| floor * factor);
        let y = Axis {
            include: floor.into_iter().collect(),
            ..Axis::new(format!("{}{unit}", measure.names().1), AxisScale::Linear)
        };
        let plot = Plot {
            id: "suite-series".into(),
            x,
            y,
            traces: traces.collect(),
            rules: floor.map(|at| Rule { vertical: false, at, label: "floor".into() }).into_iter().collect(),
            ..Plot::default()
        };
        let mut panel = Panel::new("suite-series", format!("{} over workflows", measure.names().1), 12);
        panel.controls.push(Control::select(
            "figure",
            Param::SuiteMetric,
            &measure.names().0.to_owned(),
            Measure::ALL.map(|own| (own.names().0.into(), own.names().1.into())),
        ));
        panel.notes.extend(
            (self.groups().count() > groups.len())
                .then(|| format!("{} of {} series shown.", groups.len(), self.groups().count())),
        );
        panel.notes.extend(has_dates.then(|| {
            format!(
                "From {} to {}.",
                date::day(self.workflows[0].date),
                date::day(self.workflows[self.workflows.len() - 1].date)
            )
        }));
        panel.notes.push("A click makes that workflow the new side.".into());
        let shown = self.clone();
        panel.blocks.extend(cx.plot(plot, move |_, trace, at| {
            let (group, workflow) = (&groups[trace], &shown.workflows[at]);
            let value = figure(&shown, group, at).map_or("not run".into(), |own| {
                format!("{}, from {} of {}", measure.show(own.value), own.count, counted(own.total, "model"))
            });
            let facts = [
                ("value", value),
                ("workflow", workflow.id.clone()),
                ("commit", workflow.commit.clone()),
                ("branch", workflow.branch.clone()),
            ];
            let edits = vec![Edit::text(Param::SuiteNew, &workflow.id), Edit::clear(Param::SuiteBase)];
            Detail {
                title: format!("{} · {}", group.compiler, group.suite),
                facts: facts.map(|(name, value)| (name.into(), value)).into(),
                edits,
            }
        }));
        panel
    }
}

fn summary_cell(measure: Measure, judged: Judged) -> Cell {
    let Some(new) = judged.new else { return Cell::toned("not run in new", Tone::Warning) };
    let show = |figure: Figure| {
        if measure == Measure::PassRate {
            format!("{}, {}/{}", measure.show(figure.value), figure.count, figure.total)
        } else {
            measure.show(figure.value)
        }
    };
    if new.value.is_nan() {
        return Cell::toned(
            if measure == Measure::PassRate { "no accuracy results" } else { "no passing model has this figure" },
            Tone::Muted,
        );
    }
    let mut text = judged.base.map(|base| format!("{} → ", show(base))).unwrap_or_default() + &show(new);
    text += &if measure == Measure::PassRate { String::new() } else { format!(" (n={})", new.count) };
    text += judged.is_better.map_or("", |is_better| if is_better { " better" } else { " worse" });
    text += if judged.is_below_floor { " · below floor" } else { "" };
    let tone = match judged.is_better {
        Some(false) => Tone::Bad,
        _ if judged.is_below_floor => Tone::Warning,
        Some(true) => Tone::Good,
        None => Tone::Plain,
    };
    Cell::toned(text, tone)
}

/// Where a model stands in the list, and its status.
fn model_status(compiler: &str, base: Option<&Model>, new: Option<&Model>, has_base: bool) -> (u8, Cell) {
    let (rank, text, tone) = match (base.map(|model| model.passes(compiler)), new) {
        (_, None) => (1, "missing since base", Tone::Warning),
        (_, Some(new)) if new.is_skipped() => (3, "skipped", Tone::Muted),
        (_, Some(new)) if new.accuracy.is_empty() && compiler != "eager" => (3, "no accuracy result", Tone::Muted),
        (Some(true), Some(new)) if !new.passes(compiler) => (0, "newly failed", Tone::Bad),
        (_, Some(new)) if !new.passes(compiler) => (2, "failed", Tone::Bad),
        (Some(false), _) => (4, "newly passing", Tone::Good),
        (None, _) if has_base => (4, "added", Tone::Plain),
        _ => (5, "passing", Tone::Plain),
    };
    (rank, Cell::toned(text, tone))
}
