//! The open files, and those that a link still waits for.

use benchscope_report::link::{Link, NamedFile};

/// The files that a link names: enough to tell one set from another, and few enough for an address bar.
pub const MOST_NAMED: usize = 50;

#[derive(Clone, Debug)]
pub struct Input<Blob> {
    /// With its folders, if a folder was dropped.
    pub name: String,
    pub blob: Blob,
    /// Where it was fetched from, if a link may name that.
    pub address: Option<String>,
}

impl<Blob> Input<Blob> {
    pub fn new(name: impl Into<String>, blob: impl Into<Blob>) -> Self {
        Self { name: name.into(), blob: blob.into(), address: None }
    }
}

#[derive(Clone, Debug)]
pub struct Loaded<Blob> {
    pub input: Input<Blob>,
    pub hash: u64,
}

pub struct Files<Blob> {
    pub open: Vec<Loaded<Blob>>,
    /// Those that the link was made from, and that are not open yet.
    pub expected: Vec<NamedFile>,
}

impl<Blob> Default for Files<Blob> {
    fn default() -> Self {
        Self { open: Vec::new(), expected: Vec::new() }
    }
}

impl<Blob> Files<Blob> {
    pub fn expect(&mut self, named: &[NamedFile]) {
        self.expected =
            named.iter().filter(|named| self.open.iter().all(|file| file.hash != named.hash)).cloned().collect();
    }

    /// `name` is the one that the file goes by.
    pub fn add(&mut self, input: Input<Blob>, name: String, hash: u64) {
        self.expected.retain(|file| file.hash != hash && file.name != input.name);
        self.open.push(Loaded { input: Input { name, ..input }, hash });
    }

    pub fn take(&mut self, hash: u64) -> Option<Loaded<Blob>> {
        Some(self.open.remove(self.open.iter().position(|file| file.hash == hash)?))
    }

    /// A link that names the files, and holds none of their contents.
    pub fn link(&self) -> Link {
        let local = self.open.iter().filter(|file| file.input.address.is_none());
        Link {
            files: local
                .take(MOST_NAMED)
                .map(|file| NamedFile { name: file.input.name.clone(), hash: file.hash })
                .collect(),
            data: self.open.iter().filter_map(|file| file.input.address.clone()).collect(),
            ..Link::default()
        }
    }
}
