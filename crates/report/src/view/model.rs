//! What the engine sends to the page: panels that are ready to draw, with the edit behind every control.

use benchscope_core::{
    column::Field,
    state::{Edit, Key, Value, ViewState},
};
use serde::{Deserialize, Serialize};

macro_rules! model {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

model! {
    pub struct Page {
        /// The query's state, with the choices made from the data written in.
        pub state: ViewState,
        pub benchmark: Option<Control>,
        pub dates: Vec<Control>,
        pub facets: Vec<Facet>,
        pub notices: Vec<Item>,
        pub panels: Vec<Panel>,
        /// The details of the open point or row.
        pub drawer: Option<Panel>,
        pub status: Vec<Item>,
        pub exports: Vec<crate::export::Export>,
    }

    pub struct Panel {
        pub id: String,
        pub title: String,
        /// In twelfths of the page's width.
        pub span: u8,
        pub controls: Vec<Control>,
        /// Buttons beside the controls.
        pub buttons: Vec<Action>,
        /// Removable values, such as the axes held fixed.
        pub chips: Vec<Action>,
        /// What the chips have in common.
        pub chips_label: String,
        pub blocks: Vec<Block>,
        pub notes: Vec<String>,
        /// Controls that are seldom needed.
        pub footer: Vec<Control>,
        pub actions: Vec<Action>,
    }

    pub enum Block {
        #[default]
        Nothing,
        Plot(Plot),
        Grid(Grid),
        Table(Table),
        Stats(Vec<Stat>),
        List(Vec<Item>),
        Controls(Vec<Control>),
        /// Why there is nothing to show, and the click that changes it.
        Empty(Item),
        /// Text to copy.
        Text(String),
        /// The loaded files, each with what it gave. The page can remove them.
        Files(Vec<(u64, Item)>),
        /// Fields for a new derived metric, with the names that a formula may use.
        Formula(String),
    }

    pub struct Action {
        pub label: String,
        pub edits: Vec<Edit>,
    }

    pub struct Item {
        pub text: String,
        pub detail: String,
        pub tone: Tone,
        /// What a click on the text does.
        pub edits: Vec<Edit>,
        pub actions: Vec<Action>,
        /// An http(s) address, with its label.
        pub link: Option<(String, String)>,
    }

    pub struct Stat {
        pub value: String,
        pub label: String,
        pub tone: Tone,
        pub edits: Vec<Edit>,
        pub selected: bool,
    }

    #[derive(Copy)]
    pub enum Tone {
        #[default]
        Plain,
        Muted,
        Good,
        Bad,
        Warning,
    }

    pub enum Input {
        #[default]
        Text,
        Number,
        Date,
        Check,
        /// Each option is a value and its label.
        Select(Vec<(String, String)>),
        Tabs(Vec<(String, String)>),
    }

    pub struct FacetValue {
        pub value: String,
        pub label: String,
        pub count: usize,
        pub selected: bool,
    }

    pub struct Plot {
        pub id: String,
        /// Set on each of several small charts.
        pub title: String,
        pub x: Axis,
        pub y: Axis,
        pub traces: Vec<Trace>,
        pub rules: Vec<Rule>,
    }

    pub struct Axis {
        pub title: String,
        pub scale: AxisScale,
        /// Values that the axis must span, whatever the marks.
        pub include: Vec<f64>,
        /// What a drag along the axis sets to the range dragged over.
        pub brush: Option<Key>,
    }

    pub enum AxisScale {
        #[default]
        Linear,
        Log,
        Time,
        /// Ratios, on a log scale with ticks in percent.
        Change,
        /// A name for each whole number from 0.
        Names(Vec<String>),
    }

    pub struct Trace {
        /// Empty for a trace that the legend leaves out.
        pub name: String,
        pub ink: Ink,
        pub stroke: Stroke,
        /// Whether the marks are measurements, which get a symbol and a tooltip. Otherwise the trace is a guide.
        pub measured: bool,
        pub marks: Vec<Mark>,
    }

    #[derive(Copy)]
    pub enum Ink {
        #[default]
        Muted,
        Series(u8),
        Good,
        Bad,
    }

    #[derive(Copy)]
    pub enum Stroke {
        #[default]
        None,
        Solid,
        Dashed,
        Dotted,
    }

    /// A NaN for `y` is a gap in the line.
    #[derive(Copy)]
    pub struct Mark {
        pub x: f64,
        pub y: f64,
        /// The least and greatest repeat, along the metric's axis.
        pub spread: Option<(f64, f64)>,
        /// The configuration, by which the charts find each other's marks.
        pub link: Option<u32>,
        /// Ringed, as a cliff or a run with failures is.
        pub flagged: bool,
    }

    /// A line across the chart.
    pub struct Rule {
        pub vertical: bool,
        pub at: f64,
        pub label: String,
    }

    pub struct Grid {
        pub id: String,
        pub row_title: String,
        pub column_title: String,
        pub rows: Vec<String>,
        pub columns: Vec<String>,
        /// Row by row.
        pub tiles: Vec<Tile>,
        pub legend: Vec<(Fill, String)>,
    }

    pub struct Tile {
        pub fill: Fill,
        pub text: String,
        pub detail: String,
        pub marked: bool,
        pub selected: bool,
    }

    #[derive(Copy)]
    pub enum Fill {
        /// Looks different from zero.
        #[default]
        Undefined,
        /// From -1 to 1.
        Diverging(f64),
        /// A series colour, and how strongly from 0 to 1.
        Series(u8, f64),
    }

    /// What a tooltip says of a mark or tile, and what a click on it does.
    pub struct Detail {
        pub title: String,
        pub facts: Vec<(String, String)>,
        pub edits: Vec<Edit>,
    }

    pub struct Table {
        pub id: String,
        pub title: String,
        pub columns: Vec<Heading>,
        pub total: usize,
        /// The first rows. The page asks for others as they scroll into view.
        pub rows: Vec<Row>,
        /// Shut until the user opens it.
        pub folded: bool,
    }

    pub struct Heading {
        pub text: String,
        pub numeric: bool,
        /// In characters.
        pub width: usize,
        /// What a click on the heading does.
        pub edits: Vec<Edit>,
        /// Whether the table is sorted by it, descending.
        pub sorted: Option<bool>,
    }

    pub struct Row {
        pub cells: Vec<Cell>,
        pub edits: Vec<Edit>,
        pub selected: bool,
    }

    pub struct Cell {
        pub text: String,
        pub tone: Tone,
        pub control: Option<Control>,
        pub edits: Vec<Edit>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub label: String,
    pub key: Key,
    pub value: String,
    pub input: Input,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facet {
    pub field: Field,
    /// The filter's values; empty for all.
    pub selected: Vec<String>,
    pub values: Vec<FacetValue>,
    /// The number of values, listed or not.
    pub total: usize,
    /// The number that match the search but are not listed.
    pub more: usize,
    pub note: String,
}

impl Facet {
    /// The edit that ticks or unticks a value of a filter that now holds `current`.
    pub fn toggle(&self, current: &[String], value: &str) -> Edit {
        let is_range = self.field.is_axis() && current.iter().any(|own| own.contains(".."));
        let ticked = self.values.iter().filter(|listed| listed.selected).map(|listed| listed.value.clone());
        let mut values: Vec<String> = if is_range { ticked.collect() } else { current.to_vec() };
        // A link may give a commit by its first digits.
        let names_it = |own: &String| {
            own == value
                || (self.field == Field::Revision
                    && benchscope_core::text::words::is_hex_id(value)
                    && value.starts_with(own))
        };
        match values.iter().position(names_it) {
            Some(at) => drop(values.remove(at)),
            None => values.push(value.into()),
        }
        Edit::filter(&self.field, values)
    }
}

impl Control {
    pub fn new(label: &str, key: impl Into<Key>, value: &impl Value, input: Input) -> Self {
        Self { label: label.into(), key: key.into(), value: value.text(), input }
    }

    pub fn select(
        label: &str,
        key: impl Into<Key>,
        value: &impl Value,
        options: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        Self::new(label, key, value, Input::Select(options.into_iter().collect()))
    }

    /// A choice among a few variants, each with its label.
    pub fn tabs<T: Value>(label: &str, key: impl Into<Key>, value: &T, options: &[(T, &str)]) -> Self {
        Self::new(
            label,
            key,
            value,
            Input::Tabs(options.iter().map(|(option, label)| (option.text(), label.to_string())).collect()),
        )
    }
}

impl Panel {
    pub fn new(id: &str, title: impl Into<String>, span: u8) -> Self {
        Self { id: id.into(), title: title.into(), span, ..Self::default() }
    }

    pub fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    pub fn empty(self, why: impl Into<String>, actions: Vec<Action>) -> Self {
        self.with(Block::Empty(Item { actions, ..Item::new(why) }))
    }
}

impl Action {
    pub fn new(label: impl Into<String>, edits: impl Into<Vec<Edit>>) -> Self {
        Self { label: label.into(), edits: edits.into() }
    }
}

impl Item {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn offering(mut self, label: impl Into<String>, edits: impl Into<Vec<Edit>>) -> Self {
        self.actions.push(Action::new(label, edits));
        self
    }
}

impl Stat {
    pub fn new(value: impl Into<String>, label: impl Into<String>, tone: Tone) -> Self {
        Self { value: value.into(), label: label.into(), tone, ..Self::default() }
    }
}

impl Heading {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn number(text: impl Into<String>) -> Self {
        Self { numeric: true, ..Self::text(text) }
    }
}

impl Cell {
    pub fn toned(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone, ..Self::default() }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::toned(text, Tone::Plain)
    }
}

impl<T: Into<Cell>> FromIterator<T> for Row {
    fn from_iter<I: IntoIterator<Item = T>>(cells: I) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

impl Mark {
    pub fn at(x: f64, y: f64) -> Self {
        Self { x, y, ..Self::default() }
    }
}

impl Axis {
    pub fn new(title: impl Into<String>, scale: AxisScale) -> Self {
        Self { title: title.into(), scale, ..Self::default() }
    }
}

impl Trace {
    pub fn measured(name: impl Into<String>, ink: Ink, stroke: Stroke, marks: Vec<Mark>) -> Self {
        Self { name: name.into(), ink, stroke, measured: true, marks }
    }

    pub fn guide(ink: Ink, stroke: Stroke, marks: Vec<Mark>) -> Self {
        Self { name: String::new(), ink, stroke, measured: false, marks }
    }
}

impl Detail {
    pub fn fact(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.facts.push((name.into(), value.into()));
    }
}
