//! The built-in baselines of `baselines.json`, with the user's changes.

use crate::text::words::{any_listed, words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The keys under which a link holds a run of the user's own as the baseline.
pub const OWN_TOKENS: &str = "own.tokens";
pub const OWN_P95: &str = "own.p95";

#[derive(Clone, Debug, Deserialize)]
pub struct Baselines {
    /// Where the figures come from, and how far they can be trusted.
    pub caveat: String,
    /// The class on which the servers were measured.
    pub measured_on: String,
    servers: Vec<Server>,
    pub classes: Vec<Class>,
    #[serde(skip)]
    pub users: Option<Server>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Server {
    /// `None` for a run of the user's own.
    pub name: Option<String>,
    pub tokens: f64,
    /// In milliseconds; NaN if unknown.
    pub p95: f64,
}

/// A kind of GPU, and the tokens a second expected of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Class {
    pub name: String,
    /// The word by which a GPU's name shows the class.
    token: String,
    pub label: String,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Classified<'a> {
    pub class: &'a Class,
    pub is_variant: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum FigureKind {
    Tokens,
    P95,
    Low,
    High,
}

/// A built-in figure that the user can change.
#[derive(Clone, Debug)]
pub struct BaselineFigure {
    /// The server or class.
    pub owner: String,
    pub kind: FigureKind,
    pub value: f64,
}

impl BaselineFigure {
    /// Its key in a link, such as `vLLM.tokens` or `A100.low`.
    pub fn key(&self) -> String {
        key(&self.owner, self.kind)
    }
}

fn key(owner: &str, kind: FigureKind) -> String {
    let kind = match kind {
        FigureKind::Tokens => "tokens",
        FigureKind::P95 => "p95",
        FigureKind::Low => "low",
        FigureKind::High => "high",
    };
    format!("{owner}.{kind}")
}

impl Baselines {
    /// `edits` replace figures by key.
    pub fn new(edits: &BTreeMap<String, f64>) -> Self {
        let mut baselines: Self = serde_json::from_str(include_str!("baselines.json")).expect("valid baselines");
        let edited = |key: &str| edits.get(key).copied().filter(|&edit| edit > 0.0);
        baselines.each_figure(|owner, kind, figure| *figure = edited(&key(owner, kind)).unwrap_or(*figure));
        let p95 = edits.get(OWN_P95).copied().unwrap_or(f64::NAN);
        baselines.users = edited(OWN_TOKENS).map(|tokens| Server { name: None, tokens, p95 });
        baselines
    }

    fn each_figure(&mut self, mut visit: impl FnMut(&str, FigureKind, &mut f64)) {
        for Server { name, tokens, p95 } in &mut self.servers {
            let name = name.as_deref().unwrap_or_default();
            visit(name, FigureKind::Tokens, tokens);
            visit(name, FigureKind::P95, p95);
        }
        for Class { name, low, high, .. } in &mut self.classes {
            visit(name, FigureKind::Low, low);
            visit(name, FigureKind::High, high);
        }
    }

    pub fn figures(&self) -> Vec<BaselineFigure> {
        let mut figures = Vec::new();
        self.clone().each_figure(|owner, kind, value| {
            figures.push(BaselineFigure { owner: owner.into(), kind, value: *value })
        });
        figures
    }

    fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    /// The class that the user chose, else the one whose token is a whole word of the GPU's name.
    pub(super) fn classify(&self, gpu: &str, chosen: Option<&str>) -> Option<Classified<'_>> {
        if let Some(class) = chosen.and_then(|name| self.class(name)) {
            return Some(Classified { class, is_variant: false });
        }
        let words = words(gpu);
        let is_variant = any_listed("laptop mobile ti super d max", &words);
        self.classes.iter().find_map(|class| {
            let mut suffixes = words.iter().filter_map(|word| without_count(word).strip_prefix(&class.token));
            let suffix = suffixes.find(|suffix| ["", "g", "d", "ti"].contains(suffix))?;
            Some(Classified { class, is_variant: is_variant || !suffix.is_empty() })
        })
    }

    /// The user's own baseline, and then each server scaled by the middle of the class's range.
    pub(super) fn servers_for(&self, class: Option<&Class>) -> Vec<Server> {
        let mut servers = Vec::from_iter(self.users.clone());
        if let Some((class, measured)) = class.zip(self.class(&self.measured_on)) {
            let factor = (class.low + class.high) / (measured.low + measured.high);
            servers
                .extend(self.servers.iter().map(|server| Server { tokens: server.tokens * factor, ..server.clone() }));
        }
        servers
    }
}

/// `h100` for `8xh100`, and `4090` for `rtx4090`.
fn without_count(word: &str) -> &str {
    match word.split_once('x') {
        Some((count, model)) if count == "rt" || count.parse::<u32>().is_ok() => model,
        _ => word,
    }
}
