//! The record of a saved workspace, and the list of published datasets.

use benchscope_report::link::FORMAT_VERSION;
use serde::{Deserialize, Serialize};

/// Older ones are forgotten, with their files.
pub const MOST_SAVED: usize = 8;

/// Stored as JSON under [`Self::id`]. Each file is stored apart, under its hash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workspace {
    pub version: u32,
    /// In milliseconds since 1970.
    pub saved: f64,
    /// The link to its last view.
    pub fragment: String,
    pub files: Vec<SavedFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedFile {
    pub name: String,
    /// Sixteen hexadecimal digits.
    pub hash: String,
    pub size: u64,
}

pub fn hash_key(hash: u64) -> String {
    format!("{hash:016x}")
}

impl Workspace {
    /// `None` for a record that a newer release wrote.
    pub fn parse(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok().filter(|workspace: &Self| workspace.version <= FORMAT_VERSION)
    }

    /// The same for the same files.
    pub fn id(&self) -> String {
        hash_key(
            self.files.iter().filter_map(|file| u64::from_str_radix(&file.hash, 16).ok()).fold(0, u64::wrapping_add),
        )
    }

    pub fn has(&self, hash: &str) -> bool {
        self.files.iter().any(|file| file.hash == hash)
    }
}

/// An entry of `datasets.json`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Dataset {
    pub name: String,
    /// Addresses, relative to the page.
    pub files: Vec<String>,
    /// Opens at the start, unless the link brings data of its own.
    #[serde(default)]
    pub open: bool,
    /// The fragment of the view to show.
    #[serde(default)]
    pub view: String,
}

pub fn parse_datasets(json: &str) -> Result<Vec<Dataset>, String> {
    #[derive(Deserialize)]
    struct List {
        datasets: Vec<Dataset>,
    }
    serde_json::from_str::<List>(json)
        .map(|list| list.datasets)
        .map_err(|error| format!("datasets.json is not valid: {error}."))
}
