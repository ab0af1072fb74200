//! Writes the alternative that gives a condition the chosen value under HIP, and its old one elsewhere.

use super::Tests;
use super::macros::{Build, Macro, Target, Truth, truth};
use crate::config::Language;
use crate::edit::Edit;
use crate::syntax::{Condition, Expression, Kind, Syntax, TokenId};

const DEVICE: &str = "defined(__HIP_DEVICE_COMPILE__)";

pub fn edits(test: &Tests, target: Target, language: Language) -> Vec<(TokenId, Vec<Edit>)> {
    let syntax = test.syntax;
    let mut groups = Vec::new();
    for (index, condition) in test.conditions.iter().enumerate() {
        let Some(condition) = condition else { continue };
        let mut writer = Writer {
            syntax,
            target,
            language,
            edits: Vec::new(),
        };
        writer.visit(condition, None);
        let (mut edits, hash) = (writer.edits, test.directive(index).tokens.first);
        if edits.is_empty() {
            continue;
        }
        let keyword = syntax.text(hash + 1);
        if let Some(stem) = keyword.strip_suffix("def") {
            let (stem, not) = stem.strip_suffix('n').map_or((stem, ""), |stem| (stem, "!"));
            let name = syntax.span(condition.tokens);
            edits.splice(
                0..0,
                [
                    Edit::replace(syntax.span(hash + 1), stem),
                    Edit::before(name, format!("{not}defined(")),
                    Edit::after(name, ")"),
                ],
            );
        }
        groups.push((hash, edits));
    }
    groups
}

struct Writer<'a> {
    syntax: &'a Syntax,
    target: Target,
    language: Language,
    edits: Vec<Edit>,
}

impl Writer<'_> {
    /// Amends each largest part of a condition that is about CUDA alone. `outer` is the operator around it.
    fn visit(&mut self, condition: &Condition, outer: Option<&str>) {
        let syntax = self.syntax;
        let is_ours = |token| match Macro::at(syntax, token) {
            Some(Macro::HipDevice) => self.target.arch_in_both_passes,
            Some(found) => found.is_cuda() || matches!(found, Macro::Workweek | Macro::Absent),
            None => syntax.kind(token) != Kind::Identifier || syntax.is(token, "defined"),
        };
        match &condition.expression {
            Expression::Parentheses(inner) => self.visit(inner, None),
            _ if condition.tokens.iter().all(is_ours) => self.amend(condition, outer),
            Expression::Not(operand) => self.visit(operand, Some("!")),
            Expression::Binary(left, operator, right) if syntax.is_any(operator.first, &["&&", "||"]) => {
                let operator = syntax.text(operator.first);
                self.visit(left, Some(&operator));
                self.visit(right, Some(&operator));
            }
            // A comparison with a project's own number: the newest toolkit meets any minimum.
            Expression::Binary(left, operator, _)
                if left.tokens.iter().all(is_ours) && self.target.version == Some(i64::MAX) =>
            {
                let is_version = left
                    .tokens
                    .iter()
                    .any(|token| matches!(Macro::at(syntax, token), Some(Macro::Version(_))));
                let holds = syntax.is_any(operator.first, &[">", ">="]);
                if is_version && (holds || syntax.is_any(operator.first, &["<", "<="])) {
                    let hip = self.hip_test(condition);
                    self.append(
                        condition,
                        outer,
                        if holds {
                            format!("|| {hip}")
                        } else {
                            format!("&& !{hip}")
                        },
                    );
                }
            }
            _ => {}
        }
    }

    fn amend(&mut self, condition: &Condition, outer: Option<&str>) {
        let passes =
            |target| [Build::Host(target), Build::Device(target)].map(|build| truth(self.syntax, condition, build));
        let (now, wanted) = (passes(Target::UNTOUCHED), passes(self.target));
        let hip = self.hip_test(condition);
        let addition = match (now, wanted) {
            _ if now == wanted => return,
            (_, [Truth::Yes, Truth::Yes]) => format!("|| {hip}"),
            (_, [Truth::No, Truth::No]) => format!("&& !{hip}"),
            ([Truth::No, _], [Truth::No, Truth::Yes]) => format!("|| {DEVICE}"),
            ([Truth::Yes, _], [Truth::Yes, Truth::No]) => format!("&& !{DEVICE}"),
            (_, [Truth::No, Truth::Yes]) => format!("&& (!{hip} || {DEVICE})"),
            (_, [Truth::Yes, Truth::No]) => format!("|| ({hip} && !{DEVICE})"),
            _ => return,
        };
        self.append(condition, outer, addition);
    }

    /// A host compiler sees the toolkit's version too, and knows only the platform's macro.
    fn hip_test(&self, condition: &Condition) -> &'static str {
        let mut macros = condition
            .tokens
            .iter()
            .filter_map(|token| Some((token, Macro::at(self.syntax, token)?)));
        let is_from_header =
            |(token, found)| matches!(found, Macro::Version(_)) && !self.syntax.text(token).starts_with("__CUDACC");
        if macros.clone().any(|(_, found)| found == Macro::Workweek) {
            "__HIP__"
        } else if !self.language.is_gpu() && macros.all(is_from_header) {
            "defined(__HIP_PLATFORM_AMD__)"
        } else {
            "defined(__HIP__)"
        }
    }

    fn append(&mut self, condition: &Condition, outer: Option<&str>, addition: String) {
        let span = self.syntax.span(condition.tokens);
        let operator = &addition[..2];
        let inner = match &condition.expression {
            Expression::Binary(_, inner, _) => self.syntax.spelling(*inner),
            _ => String::new(),
        };
        let groups_inner = matches!(inner.as_str(), "&&" | "||") && inner != operator;
        let groups_all = outer.is_some_and(|outer| outer != operator);
        let bracket = |is_needed: bool, bracket: &'static str| if is_needed { bracket } else { "" };
        self.edits.push(Edit::before(
            span,
            [bracket(groups_all, "("), bracket(groups_inner, "(")].concat(),
        ));
        self.edits.push(Edit::after(
            span,
            [bracket(groups_inner, ")"), " ", &addition, bracket(groups_all, ")")].concat(),
        ));
    }
}
