//! Why a column has its role, and what was in doubt when it was read.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Reason {
    /// The column is under `shape`, `tags` or `metrics`.
    Declared,
    /// The file's harness is known, and so are its columns.
    Harness,
    /// Another column has a better claim to the role that this one's name suggests.
    Taken {
        by: String,
    },
    Chosen,
    Empty,
    Name,
    Dates,
    EpochTimes,
    Outcomes,
    Processors,
    Text,
    RunCounter,
    RunLabel,
    Opaque,
    Prose,
    Sizes,
    NamedLikeResult,
    MachineNumber,
    Version,
    SampleLists,
    OtherLists,
    Shapes,
    OneList,
    MachineConstant,
    ChosenSize,
    ChosenLimit,
    NamedLikeInput,
    RoundNumbers,
    EvenlySpaced,
    FewNumbers,
    OneNumber,
    FreeNumbers,
    LongFormValue,
    StandInRevision,
    FractionAmongResults,
    LastNumbers,
    Crossed,
    DerivedResult,
    DerivedLabel,
    RowNumber,
    SizesInNames,
    Implementations,
}

/// A cell that can be read in two ways, with the reading that was chosen for its column.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Doubt {
    /// Such as `1,024`.
    DecimalMark { cell: String, read_as: f64 },
    /// Such as `03/04/2026`.
    DayOrder { cell: String, read_as: f64 },
}
