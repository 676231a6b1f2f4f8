//! Markdown in which text stays text.

use super::document::Section;
use crate::model::{Heading, Item, Row, Stat};

pub fn write(document: &[Section]) -> String {
    document.iter().flat_map(paragraphs).filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
        + "\n"
}

fn paragraphs(section: &Section) -> Vec<String> {
    let stat = |stat: &Stat| format!("**{}** {}", escape(&stat.value), escape(&stat.label));
    let mut paragraphs = vec![
        if section.title.is_empty() { String::new() } else { format!("### {}", escape(&section.title)) },
        section.stats.iter().map(stat).collect::<Vec<_>>().join(" · "),
        section.items.iter().map(list_item).collect::<Vec<_>>().join("\n"),
        if section.rows.is_empty() { String::new() } else { table(&section.headings, &section.rows) },
    ];
    paragraphs.extend(section.notes.iter().map(|note| escape_line(note)));
    paragraphs
}

fn list_item(item: &Item) -> String {
    let detail = item.detail.trim();
    let text = if detail.is_empty() { item.text.clone() } else { format!("{} — {detail}", item.text) };
    format!("- {}", escape_line(&text))
}

/// At the start of a line, `- x`, `1. x` and an indent are markup too.
fn escape_line(text: &str) -> String {
    let escaped = escape(text.trim_start());
    let (number, rest) = escaped.split_at(escaped.bytes().take_while(u8::is_ascii_digit).count());
    let markers: &[char] = if number.is_empty() { &['-', '+', '='] } else { &['.', ')'] };
    if rest.starts_with(markers) { format!("{number}\\{rest}") } else { escaped }
}

/// Escapes whatever could become markup, a link, a mention or a table's edge.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '<' | '>' | '&' => escaped += &format!("&#{};", letter as u32),
            // A joiner of no width keeps GitHub from reading a mention or an issue's number.
            '@' | '#' => escaped.extend(['\\', letter, '\u{2060}']),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '!' | '$' | ':' => escaped.extend(['\\', letter]),
            _ if letter.is_control() => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

fn table(headings: &[Heading], rows: &[Row]) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let mut lines = vec![
        line(headings.iter().map(|heading| escape(&heading.text)).collect()),
        line(headings.iter().map(|heading| if heading.numeric { "---:" } else { "---" }.into()).collect()),
    ];
    lines.extend(rows.iter().map(|row| line(row.cells.iter().map(|cell| escape(&cell.text)).collect())));
    lines.join("\n")
}
