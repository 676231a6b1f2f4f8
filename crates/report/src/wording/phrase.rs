//! Names and lists within a sentence.

use crate::wording::number::grouped;

/// At most `most` characters; an ellipsis in the middle stands for the rest.
pub fn shorten(text: &str, most: usize) -> String {
    let count = text.chars().count();
    if count <= most {
        return text.to_owned();
    }
    let head = most.saturating_sub(1) / 2;
    text.chars().take(head).chain(['…']).chain(text.chars().skip(count + head + 1 - most.max(1))).collect()
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A [`list`] of at most `most` items, and the number of the others: `a, b and 7 more`.
pub fn first_of(items: &[impl AsRef<str>], most: usize) -> String {
    let more = format!("{} more", grouped(items.len().saturating_sub(most)));
    let mut named: Vec<&str> = items.iter().take(most).map(AsRef::as_ref).collect();
    if items.len() > most {
        named.push(&more);
    }
    list(&named)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(super::shorten("abcdefghij", 5), "ab…ij");
    }
}
