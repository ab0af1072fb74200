//! The comments that switch the tool off: `hipify: off`, `on`, `skip-file` and `ignore[rule]`.

use bstr::ByteSlice;

use crate::diagnostic::{Concern, Finding};
use crate::edit::Span;
use crate::source::{line_end, line_start};

#[derive(Debug, Default)]
pub struct OptOuts {
    pub skips_file: bool,
    /// In order, and apart from each other.
    off: Vec<Span>,
    /// The line that each `ignore` covers, in order, with its rules. No rules means all.
    ignored: Vec<(Span, Vec<Concern>)>,
    /// Comments that name a rule that doesn't exist.
    pub mistakes: Vec<Finding>,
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
        let mut rules = Vec::new();
        for name in names.iter().flat_map(|names| names.split(',')) {
            match name.trim().parse() {
                Ok(rule) => rules.push(rule),
                Err(message) => self.mistakes.push(Finding {
                    span: comment,
                    rule: Concern::UnknownRule,
                    message,
                }),
            }
        }
        let (start, mut end) = (line_start(text, comment.start()), line_end(text, comment.end()));
        if text[start..comment.start()].trim().is_empty() && text[comment.end()..end].trim().is_empty() {
            let ending = if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
            end = line_end(text, text.len().min(end + ending));
        }
        if names.is_none() || !rules.is_empty() {
            self.ignored.push((Span::new(start, end), rules));
        }
    }

    pub fn is_off(&self, offset: usize) -> bool {
        let before = &self.off[..self.off.partition_point(|span| span.start() < offset)];
        self.skips_file || before.last().is_some_and(|span| offset < span.end())
    }

    pub fn silences(&self, finding: &Finding) -> bool {
        let at = finding.span.start();
        let before = &self.ignored[..self.ignored.partition_point(|(line, _)| line.start() <= at)];
        let mut covering = before.iter().rev().take_while(|(line, _)| at <= line.end());
        self.is_off(at) || covering.any(|(_, rules)| rules.is_empty() || rules.contains(&finding.rule))
    }
}
