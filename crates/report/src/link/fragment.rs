//! The URL fragment: a [`ViewState`], and where its data is.

use super::{
    edit::Edit,
    key::{self, Key},
};
use crate::link::Param;
use benchscope_core::state::ViewState;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The version of links and of saved workspaces.
pub const FORMAT_VERSION: u32 = 1;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b'/').remove(b':');

fn encode(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

fn parameter(key: &Key, items: &[String]) -> String {
    format!("{}={}", encode(&key.text()), items.iter().map(|item| encode(item)).collect::<Vec<_>>().join(","))
}

impl Edit {
    /// The parameter that does the same on the command line, where the command chooses the view.
    pub fn parameter(&self) -> Option<String> {
        match self {
            Self::Set(key, items) if *key != Param::View.into() => Some(parameter(key, items)),
            _ => None,
        }
    }
}

/// A file that a view was made from.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedFile {
    pub name: String,
    pub hash: u64,
}

impl NamedFile {
    /// Whether a link that names these files wants one of this name, but with other contents.
    pub fn differs(named: &[Self], name: &str, hash: u64) -> bool {
        named.iter().any(|file| file.name == name) && named.iter().all(|file| file.hash != hash)
    }

    fn parse(text: &str) -> Option<Self> {
        let (name, hash) = text.rsplit_once(':')?;
        Some(Self { name: decode(name), hash: u64::from_str_radix(hash, 16).ok()? })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub state: ViewState,
    pub files: Vec<NamedFile>,
    /// Addresses to load.
    pub data: Vec<String>,
    /// The files themselves, packed.
    pub pack: Option<String>,
}

impl Link {
    /// Each parameter that is unknown or broken falls back alone, and adds a notice.
    pub fn parse(fragment: &str) -> (Self, Vec<String>) {
        let (mut link, mut notices) = (Self::default(), Vec::new());
        for pair in fragment.trim_start_matches('#').split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let name = decode(name);
            let items: Vec<String> = value.split(',').filter(|_| !value.is_empty()).map(decode).collect();
            let read = match name.as_str() {
                "v" => value.parse::<u32>().ok().map(|version| {
                    let newer =
                        "This link was made by a newer Benchscope, and may open in part. The newest version opens it whole.";
                    notices.extend((version > FORMAT_VERSION).then(|| newer.into()));
                }),
                "data" => (!value.is_empty()).then(|| link.data.push(decode(value))),
                "pack" => link.pack.replace(value.into()).is_none().then_some(()),
                "file" => NamedFile::parse(value).map(|file| link.files.push(file)),
                _ => match Key::parse(&name) {
                    Some(key) => key.set(&mut link.state, Some(&items)),
                    None => {
                        notices.push(format!("The link has an unknown parameter, “{name}”, which is ignored."));
                        continue;
                    }
                },
            };
            if read.is_none() {
                notices.push(format!("The link's value for “{name}” is not valid, so the default is used."));
            }
        }
        (link, notices)
    }

    pub fn has_data(&self) -> bool {
        !self.files.is_empty() || !self.data.is_empty() || self.pack.is_some()
    }

    /// Without the leading `#`. Constant defaults are left out.
    pub fn fragment(&self) -> String {
        let pairs = key::entries(&self.state).into_iter().map(|(key, items)| parameter(&key, &items));
        let data = self.data.iter().map(|address| format!("data={}", encode(address)));
        let files = self.files.iter().map(|NamedFile { name, hash }| format!("file={}:{hash:016x}", encode(name)));
        let pack = self.pack.iter().map(|pack| format!("pack={pack}"));
        [format!("v={FORMAT_VERSION}")]
            .into_iter()
            .chain(pairs)
            .chain(data)
            .chain(files)
            .chain(pack)
            .collect::<Vec<_>>()
            .join("&")
    }
}
