//! What `hipify-ts explain` prints. Each file knows one kind of topic.

mod entry;
mod flags;
mod libraries;
mod names;
mod pages;
mod ptx;
mod torch;

use anyhow::{Result, bail};

use crate::diagnostic::nearest;

/// With no topic, lists the kinds of finding and the rules. A topic of several kinds, such as `min`, gets each entry.
pub fn explain(topic: &str) -> Result<String> {
    let topic = topic.trim().trim_end_matches("()");
    if topic.is_empty() {
        return Ok(pages::overview());
    }
    let kinds = [
        pages::explain,
        names::explain,
        flags::explain,
        libraries::explain,
        libraries::foreign,
        torch::explain,
        ptx::explain,
    ];
    let entries: Vec<_> = kinds.iter().filter_map(|explain| explain(topic)).collect();
    if !entries.is_empty() {
        let lines = entries.join("\n");
        return Ok(lines.lines().map(|line| super::printable(line) + "\n").collect());
    }
    let mut known: Vec<_> = names::topics()
        .chain(pages::topics())
        .chain(flags::topics())
        .chain(libraries::topics())
        .collect();
    known.sort_unstable();
    known.dedup();
    let mistake = format!("`{topic}` is no rule, and no name, header, flag or instruction that hipify-ts knows");
    match &nearest(topic.rsplit("::").next().unwrap_or(topic), known.into_iter())[..] {
        [] => bail!("{mistake}; `hipify-ts explain` lists the rules"),
        near => bail!("{mistake}; the nearest are {}", near.join(", ")),
    }
}
