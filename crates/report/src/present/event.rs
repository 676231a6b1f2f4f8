//! The events of a history as lines, each with the clicks that lead to its evidence.

use super::region;
use crate::{
    link::{Edit, Param},
    model::{Item, Tone},
    wording::{
        label::Labeller,
        number::{self, counted},
        phrase, reading,
    },
};
use benchscope_core::{
    analysis::{
        history::{Event, History, LEAST_STEP, MachineChange},
        regions::Region,
    },
    column::Field,
    state::View,
    store::{Period, Store},
    text::{date, words},
    verdict::Verdict,
};

pub const NO_TRACKS: &str = "No measurement of this metric matches the filters.";
pub const NEEDS_TIME: &str =
    "History needs several revisions or dates: add a rev or date field, or open the files of more runs.";

/// A line has room for this many configurations, and for this many changes of the machine.
const MOST_NAMED: usize = 2;
const MOST_MACHINE_CHANGES: usize = 3;

/// Why a history has no event.
pub fn why_none(history: &History) -> &'static str {
    if history.is_long_enough() {
        "No step stands out from the noise."
    } else {
        "Finding a step takes five revisions of one configuration."
    }
}

/// What counts as an event among this many series.
pub fn method(store: &Store, series: usize) -> String {
    format!(
        "Steps of {}% or more that last three revisions, among {}. Revisions are ordered {}.",
        LEAST_STEP * 100.0,
        counted(series, "series"),
        reading::order(store.order_rule)
    )
}

pub struct EventPresenter<'a> {
    store: &'a Store,
    history: &'a History,
    labeller: Labeller,
}

impl<'a> EventPresenter<'a> {
    pub fn new(store: &'a Store, history: &'a History) -> Self {
        Self { store, history, labeller: Labeller::new(store, &history.configs(), |_| false) }
    }

    pub fn item(&self, event: &Event) -> Item {
        let store = self.store;
        let (region, meaning) = (self.history.region(store, event), store.meaning(event.metric));
        let tone = Tone::of_verdict(event.verdict);
        let text = format!(
            "{}: {} in {}: {}",
            store.revision(event.first_bad).short,
            number::rough_change(event.ratio),
            counted(event.tracks.len(), "configuration"),
            self.place(event, region.as_ref())
        );
        let compare = self.comparison(event);
        let mut item = Item { detail: self.detail(event), tone, edits: compare.clone(), ..Item::new(text) };
        item.link = self.commit_address(event).map(|address| (address, "Commit".into()));
        let mut filters = self.filters(event, region.as_ref());
        if !filters.is_empty() {
            filters.push(Edit::text(Param::Metric, &meaning.name));
            item = item.offering("Show these", filters);
        }
        item.offering("Compare", compare)
    }

    /// The event's region, or else its first configurations.
    pub fn place(&self, event: &Event, region: Option<&Region>) -> String {
        if let Some(region) = region {
            return region::text(self.store, region);
        }
        let name = |&at: &usize| self.labeller.name(self.store, self.history.tracks[at].config());
        let mut names: Vec<String> = event.tracks.iter().take(MOST_NAMED).map(name).collect();
        if event.tracks.len() > MOST_NAMED {
            names.push("others".into());
        }
        phrase::list(&names)
    }

    fn detail(&self, event: &Event) -> String {
        let store = self.store;
        let (good, bad) = (store.revision(event.last_good), store.revision(event.first_bad));
        let [before, after] =
            if event.verdict == Verdict::Worse { ["Last good", "first bad"] } else { ["Last before", "first after"] };
        let mut detail =
            format!("{before} {}, {after} {} {}", good.short, bad.short, date::day(bad.date)).trim_end().to_owned()
                + ".";
        if !event.is_confirmed {
            detail += " Unconfirmed: too few revisions follow.";
        }
        for &MachineChange { dim, before, after } in event.machine.iter().take(MOST_MACHINE_CHANGES) {
            let dim = store.dim(dim);
            detail += &format!(" The {} changed here too: {} → {}.", dim.name(), dim.text(before), dim.text(after));
        }
        detail
    }

    /// Opens Compare across the step.
    fn comparison(&self, event: &Event) -> Vec<Edit> {
        let store = self.store;
        let ignored: Vec<Field> = event.machine.iter().map(|change| store.dim(change.dim).field.clone()).collect();
        vec![
            Edit::set(Param::View, &View::Compare),
            Edit::clear(Param::By),
            Edit::text(Param::Base, store.revision(event.last_good).name()),
            Edit::text(Param::New, store.revision(event.first_bad).name()),
            Edit::set(Param::Ignore, &ignored),
        ]
    }

    /// The filters that keep the event's region or its only configuration; none if it has neither.
    fn filters(&self, event: &Event, region: Option<&Region>) -> Vec<Edit> {
        match (region, &event.tracks[..]) {
            (Some(region), _) => region::filters(self.store, region),
            (None, &[only]) => {
                let config = self.history.tracks[only].config();
                let dims = self.labeller.dims.iter().map(|&dim| self.store.dim(dim));
                dims.map(|dim| Edit::filter(&dim.field, vec![dim.text(dim.code(config)).into()])).collect()
            }
            (None, _) => Vec::new(),
        }
    }

    /// The commit's page, where a file or a `repo` tag names the repository.
    pub fn commit_address(&self, event: &Event) -> Option<String> {
        let (store, point) = (self.store, self.history.tracks[event.tracks[0]].points[0]);
        let stated = store.file_of(store.measurements(point, Period::ALL).next()?).repository.as_deref();
        let tagged = || Some(store.dim(store.find_dim(&Field::Tag("repo".into()))?).label(store.config_of(point)));
        let repository = stated.or_else(tagged)?;
        let is_slug = repository.split('/').count() == 2
            && repository.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.".contains(c));
        let address = if is_slug {
            format!("https://github.com/{repository}")
        } else {
            repository.trim_end_matches('/').trim_end_matches(".git").into()
        };
        let commit = &store.revision(event.first_bad).label;
        let is_safe = (address.starts_with("https://") || address.starts_with("http://"))
            && !address.contains('@')
            && words::is_hex_id(commit);
        is_safe.then(|| format!("{address}/commit/{commit}"))
    }
}
