//! The URL fragment: a [`ViewState`], and where its data is.

use super::{Key, Param, Value, ViewState};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::collections::BTreeMap;

/// The version of links and of saved workspaces.
pub const FORMAT_VERSION: u32 = 1;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b'/').remove(b':');

pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub state: ViewState,
    /// The name and hash of each file that the view was made from.
    pub files: Vec<(String, u64)>,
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
                        "This link was made by a newer Benchscope, and may open in part. Reload the page to update.";
                    notices.extend((version > FORMAT_VERSION).then(|| newer.into()));
                }),
                "data" => (!value.is_empty()).then(|| link.data.push(decode(value))),
                "pack" => link.pack.replace(value.into()).is_none().then_some(()),
                "file" => value
                    .rsplit_once(':')
                    .and_then(|(name, hash)| Some((decode(name), u64::from_str_radix(hash, 16).ok()?)))
                    .map(|file| link.files.push(file)),
                _ => match Key::parse(&name) {
                    Some(key) => link.state.set(&key, Some(&items)),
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

    /// Without the leading `#`. Constant defaults are left out.
    pub fn fragment(&self) -> String {
        let pairs = self.state.entries().into_iter().map(|(key, items)| {
            format!("{}={}", encode(&key.text()), items.iter().map(|item| encode(item)).collect::<Vec<_>>().join(","))
        });
        let data = self.data.iter().map(|address| format!("data={}", encode(address)));
        let files = self.files.iter().map(|(name, hash)| format!("file={}:{hash:016x}", encode(name)));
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

impl ViewState {
    /// Every key that differs from its default.
    fn entries(&self) -> Vec<(Key, Vec<String>)> {
        fn named<T: Value>(map: &BTreeMap<String, T>, key: fn(String) -> Key) -> Vec<(Key, Vec<String>)> {
            map.iter().map(|(name, value)| (key(name.clone()), value.write())).collect()
        }
        let default = Self::default();
        let params = Param::ALL.iter().filter(|&&param| self.get(param) != default.get(param));
        let (leading, rest): (Vec<_>, Vec<_>) = params
            .map(|&param| (Key::Param(param), self.get(param)))
            .partition(|(key, _)| matches!(key, Key::Param(Param::View | Param::X | Param::Metric)));
        let reading = &self.reading;
        [
            leading,
            self.filters.iter().map(|(field, values)| (Key::Filter(field.clone()), values.clone())).collect(),
            rest,
            (reading.combine != default.reading.combine)
                .then(|| (Key::Combine, reading.combine.write()))
                .into_iter()
                .collect(),
            named(&reading.roles, Key::Role),
            named(&reading.units, Key::Unit),
            named(&reading.better, Key::Better),
            named(&reading.merges, Key::Merge),
            named(&reading.formulas, Key::Formula),
            named(&self.limits, Key::Limit),
            named(&self.references, Key::Reference),
        ]
        .concat()
    }
}
