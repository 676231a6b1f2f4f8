//! Markdown in which text stays text.

/// Escapes whatever could become markup, a link, a mention or a table's edge.
pub fn escape(text: &str) -> String {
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

/// Each heading comes with whether its column is aligned to the right.
pub fn table(headings: &[(&str, bool)], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = headings.iter().map(|heading| if heading.1 { "---:" } else { "---" }.into()).collect();
    let rows = rows.map(|row| row.iter().map(|cell| escape(cell)).collect());
    [headings.iter().map(|heading| escape(heading.0)).collect(), rule].into_iter().chain(rows).map(line).collect()
}
