//! The words for how files were read: their formats, the reasons for roles, and what was refused or left out.

use super::number::grouped;
use benchscope_core::{
    harness,
    import::{
        Cause, Format, Lack, Limit, Place, Refusal,
        limits::{MOST_COLUMNS, MOST_NESTING},
    },
    roles::{Doubt, Plan, Reason},
    store::{FormulaError, OrderRule},
    text::{date, number::exact},
};

/// The harness that wrote a set of files, or else their layout.
pub fn format(plan: &Plan) -> &'static str {
    if let Some(harness) = plan.harness_name() {
        return harness;
    }
    match plan.format {
        Format::JsonLines => "JSONL",
        Format::Json => "JSON",
        Format::Csv => "CSV",
        Format::Tsv => "TSV",
        Format::Semicolons => "semicolon-separated",
        Format::Harness(reader) => harness::reader(reader).name,
    }
}

/// `matmul.jsonl:4812`.
pub fn place(place: &Place) -> String {
    let separator = if place.by_entry { ", entry " } else { ":" };
    format!("{}{separator}{}", place.file, place.line)
}

/// The sentence for a file that was refused.
pub fn refused(name: &str, why: &Refusal) -> String {
    format!("{name} was not opened: {}.", refusal(why))
}

pub fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Empty => "it is empty".into(),
        Refusal::Unreadable(detail) => format!("it could not be read ({detail}). If it changed on disk, drop it again"),
        Refusal::Damaged(detail) => format!("its compressed data is damaged or cut short ({detail})"),
        Refusal::NotText => "it is not text that can be decoded. Save it as UTF-8 JSONL, JSON or CSV".into(),
        Refusal::PythonText => "it holds Python dict text, not JSON. Write each record with json.dumps".into(),
        Refusal::BadJson { detail, line } => format!("it is not valid JSON: {detail} on line {line}"),
        Refusal::UnknownFormat => {
            "it is not JSON, a table with a header line, or the output of a known benchmark tool".into()
        }
        Refusal::NoMeasurement(missing) => format!("it holds no measurement: {}", lack(missing)),
        Refusal::Limit(exceeded) => format!("it is past the limit of {}", limit(*exceeded)),
    }
}

fn lack(lack: &Lack) -> String {
    match lack {
        Lack::RowsSkipped { first, why } => format!("{}: {}", place(first), cause(why)),
        Lack::NoRows => "it has no rows".into(),
        Lack::NoResult => "no column holds a numeric result".into(),
    }
}

fn limit(limit: Limit) -> String {
    match limit {
        Limit::Line { bytes } => format!("{} MiB for one line or document", bytes >> 20),
        Limit::Memory { bytes } => format!("{} MiB of memory for the data", grouped((bytes >> 20) as usize)),
        Limit::Columns => format!("{} distinct columns", grouped(MOST_COLUMNS)),
        Limit::Nesting => format!("{MOST_NESTING} levels of nesting"),
    }
}

/// Why a line or a cell was left out.
pub fn cause(cause: &Cause) -> String {
    match cause {
        Cause::NotUtf8 => "not UTF-8; save the file as UTF-8".into(),
        Cause::TooDeep => format!("past the limit of {}", limit(Limit::Nesting)),
        Cause::NotANumber { column } => format!("\"{column}\" is not a number"),
        Cause::NotADate { column } => format!("\"{column}\" is not a date"),
        Cause::BenchmarkFailed { name } => format!("{name} failed"),
        Cause::OpenQuote => "a quote is not closed".into(),
        Cause::Comment => "a comment, not a row".into(),
        Cause::TooManyCells => "more cells than the header has".into(),
        Cause::TooFewCells => "fewer cells than the header has".into(),
        Cause::AboveHeader => "text above the header".into(),
        Cause::InvalidJson => "not valid JSON".into(),
        Cause::Aggregate => "an aggregate, not a sample".into(),
        Cause::NoValue => "no metric has a value".into(),
        Cause::ListedAgain => "listed again for each metric".into(),
        Cause::OtherCellCount => "not as many cells as its header has".into(),
        Cause::NoSample => "a message that holds no sample".into(),
        Cause::NoResult => "a benchmark line with no result".into(),
        Cause::BadSampleCount => "sample_num is not a count".into(),
        Cause::WrongSampleCount => "the row's length does not match its sample_num".into(),
        Cause::WrongAverage => "the mean or median does not match the samples".into(),
        Cause::PythonText => "Python dict text, not JSON".into(),
        Cause::NotAnObject => "not a JSON object".into(),
        Cause::JsonCutShort => "the JSON is cut short".into(),
    }
}

/// Why a column of these files has its role.
pub fn reason(reason: &Reason, plan: &Plan) -> String {
    let text = match reason {
        Reason::Harness => return format!("known from {}", format(plan)),
        Reason::Taken { by } => return format!("{by} already has that role"),
        Reason::Declared => "declared in the file",
        Reason::Chosen => "your choice",
        Reason::Empty => "it holds no value",
        Reason::Name => "by its name",
        Reason::Dates => "it holds dates",
        Reason::EpochTimes => "it holds times since 1970",
        Reason::Outcomes => "it tells whether a run succeeded",
        Reason::Processors => "it names processors",
        Reason::Text => "text",
        Reason::RunCounter => "it counts or numbers runs",
        Reason::RunLabel => "a label of the run, not a setting",
        Reason::Opaque => "it holds ids, addresses or log names",
        Reason::Prose => "free text",
        Reason::Sizes => "it holds sizes",
        Reason::NamedLikeResult => "named like a result",
        Reason::MachineNumber => "it numbers machines or devices",
        Reason::Version => "a version stays text",
        Reason::SampleLists => "lists of raw samples",
        Reason::OtherLists => "lists that are neither a shape nor named like a result",
        Reason::Shapes => "shapes; each place becomes an axis",
        Reason::OneList => "one list throughout",
        Reason::MachineConstant => "a constant that describes the machine",
        Reason::ChosenSize => "a size that was chosen",
        Reason::ChosenLimit => "a limit that was set",
        Reason::NamedLikeInput => "named like an input",
        Reason::RoundNumbers => "whole numbers that are round or recur",
        Reason::EvenlySpaced => "evenly spaced whole numbers",
        Reason::FewNumbers => "a few short numbers that recur",
        Reason::OneNumber => "one short number throughout",
        Reason::FreeNumbers => "numbers that vary freely",
        Reason::LongFormValue => "the value of the metric that its row names",
        Reason::StandInRevision => "there is no other revision",
        Reason::FractionAmongResults => "a fraction among the results",
        Reason::LastNumbers => "the last column of numbers, and no other is a result",
        Reason::Crossed => "its values are crossed with the other settings",
        Reason::DerivedResult => "it stands among the results and follows from the settings",
        Reason::DerivedLabel => "it follows from the other settings",
        Reason::RowNumber => "it numbers the rows",
        Reason::SizesInNames => "its names hold sizes, and no column is an axis",
        Reason::Implementations => "one column for each implementation",
    };
    text.into()
}

pub fn doubt(column: &str, doubt: &Doubt) -> String {
    let choice = match doubt {
        Doubt::DecimalMark { cell, read_as } => {
            format!(
                "{cell} is read as {}. If that is wrong, save the file without thousands separators",
                exact(*read_as)
            )
        }
        Doubt::DayOrder { cell, read_as } => format!(
            "{cell} is read with the month first, as {}. If that is wrong, save dates as YYYY-MM-DD",
            date::day(*read_as)
        ),
    };
    format!("In column “{column}”, {choice}.")
}

/// The sentence for a file whose bytes are open already, under the name `open`.
pub fn differs_from_link(name: &str) -> String {
    format!("{name} differs from the file that this link was made from, so the view may differ too.")
}

pub fn duplicate(name: &str, open: &str) -> String {
    if name == open {
        format!("{name} is open already.")
    } else {
        format!("{name} adds nothing: its rows are open already, in {open}.")
    }
}

pub fn replaced(name: &str, shorter: &str) -> String {
    if name == shorter {
        format!("{name} has grown, and replaces its shorter self.")
    } else {
        format!("{name} replaces {shorter}, since it starts with the same rows.")
    }
}

pub fn broken_formula(name: &str, error: &FormulaError) -> String {
    let cause = match error {
        FormulaError::NameTaken => format!("there is already a metric named {name}"),
        FormulaError::Print => "print is not available".into(),
        FormulaError::Invalid => "it is not a valid formula".into(),
        FormulaError::UnknownName(unknown) => format!("there is no axis or metric named {unknown}"),
    };
    format!("The formula for {name} cannot be used: {cause}.")
}

/// How revisions were put in order.
pub fn order(rule: OrderRule) -> &'static str {
    match rule {
        OrderRule::Sequence => "by sequence number or commit time",
        OrderRule::Version => "by version",
        OrderRule::Date => "by earliest run",
        OrderRule::FileName => "by file name",
        OrderRule::Appearance => "by first appearance",
    }
}
