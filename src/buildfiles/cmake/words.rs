//! The words of a CMake argument that may hold a compiler's flags.

use super::commands::Argument;

/// Between blanks and semicolons, and in the value of a generator expression. In a list, a value keeps its blanks.
pub fn split(argument: Argument<'_>, is_list: bool) -> impl Iterator<Item = &str> {
    let is_list = is_list && !argument.text.contains("SHELL:");
    let mut rest = argument.text;
    let pieces = std::iter::from_fn(move || {
        let piece;
        (piece, rest) = rest.split_at_checked(length(rest, is_list).max(1))?;
        Some(piece)
    });
    pieces.filter_map(|piece| {
        let value = value_of(piece).trim_start_matches("SHELL:");
        let unmatched = value.matches('>').count().saturating_sub(value.matches("$<").count());
        let value = (0..unmatched).fold(value, |value, _| value.strip_suffix('>').unwrap_or(value));
        (!matches!(value.trim(), "" | ";" | "\\")).then_some(value)
    })
}

/// What follows the conditions at the start of a piece, as in `$<$<CONFIG:Debug>:`.
fn value_of(piece: &str) -> &str {
    let conditions = if piece.starts_with('-') {
        ""
    } else {
        piece.split(":-").next().unwrap_or(piece)
    };
    let end = piece[..piece.len().min(conditions.len() + 1)].rfind(">:");
    end.map_or(piece, |at| &piece[at + 2..])
}

/// That of the first word. A quote counts only with as many backslashes before it as the one that opened it had.
fn length(text: &str, is_list: bool) -> usize {
    let (mut open, mut backslashes, mut before) = (None, 0, ' ');
    for (at, sign) in text.char_indices() {
        let continues_line = sign == '\\' && text[at + 1..].starts_with(['\r', '\n']);
        let is_blank = sign.is_whitespace() || continues_line;
        let is_in_value = || {
            let word = value_of(&text[..at]);
            is_list && (word.starts_with("-D") || word.starts_with('-') && word.contains('='))
        };
        // An apostrophe opens only a flag's value, since it may be prose.
        let is_quote =
            sign == '"' || sign == '\'' && (" =".contains(before) && text[at + 1..].contains('\'') || open.is_some());
        match open {
            None if sign == ';' || is_blank && !is_in_value() => return at,
            None if is_quote => open = Some((sign, backslashes)),
            Some(quote) if quote == (sign, backslashes) => open = None,
            _ => {}
        }
        backslashes = if sign == '\\' { backslashes + 1 } else { 0 };
        before = sign;
    }
    text.len()
}
