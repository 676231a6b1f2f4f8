//! The record of a saved workspace, and the list of published datasets.

use benchscope_report::wording::phrase;
use serde::{Deserialize, Serialize};

/// Version 1 had no id and no name.
pub const VERSION: u32 = 2;
/// In characters, for a title that is made of the files' names.
const LONGEST_TITLE: usize = 90;

/// Stored as JSON under its id. Each file is stored apart, under its hash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workspace {
    pub version: u32,
    /// It stays the same as files come and go.
    #[serde(default)]
    pub id: String,
    /// Empty until the user gives one.
    #[serde(default)]
    pub name: String,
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

/// Why a workspace was not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsaved {
    /// Another tab has changed its files, or has forgotten it.
    Outdated,
    Full,
    Unavailable,
}

impl Workspace {
    /// `None` for a record that a newer release wrote.
    pub fn parse(json: &str) -> Option<Self> {
        let mut workspace = serde_json::from_str(json).ok().filter(|workspace: &Self| workspace.version <= VERSION)?;
        if workspace.version == 1 {
            // This is the key that it is stored under.
            let hashes = workspace.files.iter().filter_map(|file| u64::from_str_radix(&file.hash, 16).ok());
            workspace.id = hash_key(hashes.fold(0, u64::wrapping_add));
            workspace.version = VERSION;
        }
        Some(workspace)
    }

    /// What to write in place of `stored`, by a tab that last saw `seen` there.
    pub fn over(&self, stored: Option<&Self>, seen: Option<&Self>) -> Result<Self, Unsaved> {
        match (stored, seen) {
            (None, None) => Ok(self.clone()),
            (Some(stored), Some(seen)) if stored.files == seen.files => {
                let name = if self.name == seen.name { &stored.name } else { &self.name };
                Ok(Self { name: name.clone(), ..self.clone() })
            }
            _ => Err(Unsaved::Outdated),
        }
    }

    pub fn title(&self) -> String {
        if self.name.is_empty() {
            phrase::shorten(
                &self.files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", "),
                LONGEST_TITLE,
            )
        } else {
            self.name.clone()
        }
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
