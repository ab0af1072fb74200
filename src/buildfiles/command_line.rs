//! nvcc's flags as a list of words, such as a PyTorch extension has.

use anyhow::Result;

use super::flags::{self, Audience, NewFlags};
use super::sheet::Sheet;
use crate::diagnostic::Finding;
use crate::source::Source;

/// hipcc's flags. The choice of GPU goes, since the caller has its own way to make it.
pub fn port_flags(old: &[String]) -> Result<(Vec<String>, Vec<Finding>)> {
    let text = old.iter().map(|word| format!("{word} \n")).collect::<String>();
    let source = Source::decode(text.clone().into_bytes(), None)?;
    let mut sheet = Sheet::alone(&source, &text);
    let mut rest = &text[..];
    let words = old.iter().map(|word| {
        let own = &rest[..word.len()];
        rest = &rest[word.len() + 2..];
        own
    });
    let mut new = old.to_vec();
    for (range, flags) in flags::translate(&mut sheet, &words.collect::<Vec<_>>(), Audience::Nvcc)
        .into_iter()
        .rev()
    {
        let words = match flags {
            NewFlags::Words(words) => words,
            NewFlags::Architecture(_) => Vec::new(),
        };
        new.splice(range.start..range.end.min(old.len()), words);
    }
    Ok((new, sheet.finish().0.findings))
}
