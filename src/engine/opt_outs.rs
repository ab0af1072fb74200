//! The comments that switch the tool off: `hipify: off`, `on`, `skip-file` and `ignore[name]`.

use bstr::ByteSlice;

use crate::diagnostic::{Concern, Finding};
use crate::edit::Span;
use crate::source::{line_end, line_start};

#[derive(Debug, Default)]
pub struct OptOuts {
    pub skips_file: bool,
    /// In order, and apart from each other.
    off: Vec<Span>,
    /// In order.
    ignored: Vec<Ignored>,
}

#[derive(Debug)]
struct Ignored {
    comment: Span,
    line: Span,
    /// Of kinds of finding, rules and repairs. None means every finding.
    names: Vec<String>,
}

impl OptOuts {
    pub fn new(text: &[u8], comments: &[Span]) -> Self {
        let mut opt_outs = Self::default();
        let mut off_since = None;
        for &comment in comments {
            let words = text[comment.range()].trim_start_with(|c| matches!(c, '/' | '*' | '#' | ' ' | '\t'));
            let Some(order) = words.strip_prefix(b"hipify:") else {
                continue;
            };
            let order = order.trim_start().to_str_lossy();
            let (verb, rest) = order.split_at(
                order
                    .find(|c: char| !c.is_alphabetic() && c != '-')
                    .unwrap_or(order.len()),
            );
            match verb {
                "skip-file" => opt_outs.skips_file = true,
                "off" => off_since = off_since.or(Some(comment.start())),
                "on" => opt_outs
                    .off
                    .extend(off_since.take().map(|start| Span::new(start, comment.start()))),
                "ignore" => opt_outs.ignore(text, comment, rest.trim_start()),
                _ => {}
            }
        }
        opt_outs
            .off
            .extend(off_since.map(|start| Span::new(start, text.len() + 1)));
        opt_outs
    }

    /// A comment after code covers its own line. One that stands alone covers the next.
    fn ignore(&mut self, text: &[u8], comment: Span, list: &str) {
        let names = list.strip_prefix('[').and_then(|list| list.split(']').next());
        let names = names
            .iter()
            .flat_map(|names| names.split(','))
            .map(|name| name.trim().to_owned())
            .collect();
        let (start, mut end) = (line_start(text, comment.start()), line_end(text, comment.end()));
        if text[start..comment.start()].trim().is_empty() && text[comment.end()..end].trim().is_empty() {
            let ending = if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
            end = line_end(text, text.len().min(end + ending));
        }
        self.ignored.push(Ignored {
            comment,
            line: Span::new(start, end),
            names,
        });
    }

    /// Each name that an `ignore` has, with its comment.
    pub fn names(&self) -> impl Iterator<Item = (&str, Span)> {
        self.ignored
            .iter()
            .flat_map(|it| it.names.iter().map(|name| (name.as_str(), it.comment)))
    }

    pub fn is_off(&self, offset: usize) -> bool {
        let before = &self.off[..self.off.partition_point(|span| span.start() < offset)];
        self.skips_file || before.last().is_some_and(|span| offset < span.end())
    }

    pub fn silences(&self, finding: &Finding) -> bool {
        let is_meant = |names: &[String]| names.is_empty() || names.iter().any(|name| finding.is_named(name));
        self.is_off(finding.span.start()) || self.covering(finding.span.start()).any(is_meant)
    }

    /// Whether a rule or a repair is to leave a place alone. A name that a kind of finding has too only hides those.
    pub fn spares(&self, rule: &str, offset: usize) -> bool {
        self.covering(offset)
            .flatten()
            .any(|name| name == rule && Concern::named(name).is_none())
    }

    fn covering(&self, offset: usize) -> impl Iterator<Item = &[String]> {
        let before = &self.ignored[..self.ignored.partition_point(|it| it.line.start() <= offset)];
        before
            .iter()
            .rev()
            .take_while(move |it| offset <= it.line.end())
            .map(|it| &it.names[..])
    }
}
