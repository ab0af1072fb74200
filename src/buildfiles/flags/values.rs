//! How nvcc splits an option's value.

use crate::names::flags::Value;

/// Without one pair of quotes around all of it.
pub fn unquoted(value: &str) -> &str {
    let inner = ["\\\"", "\"", "'"].into_iter().find_map(|quote| {
        value
            .strip_prefix(quote)?
            .strip_suffix(quote)
            .filter(|it| !it.contains(quote))
    });
    inner.unwrap_or(value)
}

/// Whether a text closes each quote and bracket that it opens.
pub fn is_balanced(text: &str) -> bool {
    let count = |sign: &str| text.matches(sign).count();
    let are_paired = [("(", ")"), ("{", "}"), ("[", "]"), ("$<", ">")].map(|(open, close)| count(open) == count(close));
    !are_paired.contains(&false) && ["\"", "'", "`"].iter().all(|quote| count(quote).is_multiple_of(2))
}

/// Whether a list's only item has a comma that a backslash protects from nvcc, or quotes that may never get to nvcc.
pub fn hides_commas(item: &str, value: &str) -> bool {
    value.contains("\\,") || item.starts_with(['"', '\'']) && split_at_commas(value, false).len() > 1
}

pub fn items(value: &str, kind: Value) -> Vec<String> {
    let words = || {
        let pieces = split_at_commas(value, true).into_iter();
        pieces.flat_map(|it| shlex::split(&it).unwrap_or_else(|| vec![it]))
    };
    match kind {
        Value::None | Value::Any | Value::NextWord => vec![value.to_owned()],
        Value::List | Value::Known => split_at_commas(value, false),
        Value::Words => words().collect(),
        Value::Joined => vec![Vec::from_iter(words()).join(",")],
        Value::Settings => words().fold(Vec::new(), |mut settings, word| {
            match settings.last_mut().filter(|_| !word.starts_with('-')) {
                Some(last) => *last += &format!("={word}"),
                None => settings.push(word),
            }
            settings
        }),
    }
}

/// Commas in quotes or after a backslash part nothing. Nor do those in brackets, or those that belong to `-Wl,`.
fn split_at_commas(value: &str, unescapes: bool) -> Vec<String> {
    let (mut items, mut item) = (Vec::new(), String::new());
    let (mut is_quoted, mut depth, mut is_passed_on) = (false, 0, false);
    let mut signs = value.chars().peekable();
    while let Some(mut sign) = signs.next() {
        match sign {
            '\\' => sign = signs.next_if(|&next| unescapes || next == ',').unwrap_or(sign),
            '"' => is_quoted = !is_quoted,
            '(' => depth += 1,
            ')' => depth -= 1,
            '<' if item.ends_with('$') => depth += 1,
            '>' if depth > 0 && item.contains("$<") => depth -= 1,
            ' ' if !is_quoted => is_passed_on = false,
            ',' if matches!(item.rsplit(' ').next(), Some("-Wl" | "-Wa" | "-Wp")) => is_passed_on = true,
            ',' if !is_quoted && depth == 0 && !is_passed_on => {
                items.push(std::mem::take(&mut item));
                continue;
            }
            _ => {}
        }
        item.push(sign);
    }
    items.push(item);
    items.retain(|item| !item.is_empty());
    items
}
