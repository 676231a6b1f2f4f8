//! Any other JSON document: its longest list of objects gives the rows, and the fields around it apply to them all.

use super::rows::{fields, items};
use crate::import::{
    Limit, Refusal,
    json::{flatten_text, quote_bare_numbers},
    rows::Rows,
};
use serde_json::Value;

/// Visits the JSON values of a text, passing over the log lines before, between and after them.
pub fn each_value(text: &str, mut visit: impl FnMut(&Value)) -> Result<(), Refusal> {
    let text = quote_bare_numbers(text);
    let mut at = 0;
    while at < text.len() {
        let rest = &text[at..];
        let opens = |rest: &str| {
            rest.starts_with('{') || rest.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
        };
        if !opens(rest.trim_start_matches([' ', '\t'])) {
            at += rest.find('\n').map_or(rest.len(), |end| end + 1);
            continue;
        }
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        let value = stream.next().transpose().map_err(|error| {
            let line = text[..at].matches('\n').count() + error.line();
            let detail = error.to_string().split(" at line").next().unwrap_or_default().into();
            Refusal::BadJson { detail, line }
        })?;
        visit(&value.unwrap_or_default());
        at += stream.byte_offset();
    }
    Ok(())
}

/// The path to the longest list of objects, and its length.
fn longest_list(value: &Value) -> Option<(usize, Vec<&str>)> {
    if items(value).first().is_some_and(Value::is_object) {
        return Some((items(value).len(), Vec::new()));
    }
    let lists = fields(value).filter_map(|(key, field)| {
        let (length, mut path) = longest_list(field)?;
        path.insert(0, key.as_str());
        Some((length, path))
    });
    lists.max_by_key(|(length, _)| *length)
}

pub fn read(document: &Value, rows: &mut Rows) {
    let mut context = document.clone();
    // A record that holds its own measurement keeps its lists, such as the `runners` of a PyTorch record.
    let is_record = document.get("metric").is_some();
    let list = longest_list(document).filter(|_| !is_record);
    let list = list.map(|(_, path)| path.iter().fold(&mut context, |value, key| &mut value[*key]).take());
    let flatten = |value: &Value| if value.is_object() { flatten_text(&value.to_string()) } else { Some(Vec::new()) };
    let too_deep = || Refusal::Limit(Limit::Nesting);
    let Some(context) = flatten(&context) else { return rows.refuse(too_deep()) };
    for record in list.as_ref().map_or(&[Value::Null][..], items) {
        let Some(cells) = flatten(record) else { return rows.refuse(too_deep()) };
        context.iter().chain(&cells).for_each(|(name, cell)| rows.plain(name, cell));
        rows.end();
    }
}
