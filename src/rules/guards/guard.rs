//! Writes the alternative that gives a condition the chosen value under HIP, and its old one elsewhere.

use crate::config::{Job, Language};
use crate::engine::{Change, Gate, Outcome, Reach, Rule, Topic};
use crate::semantic::Model;
use crate::semantic::guards::{Build, Condition, Macro, Target, Truth};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("guard"), check)
    .gate(Gate::Chosen(|model, _| {
        model.guards().targets.keys().copied().collect()
    }))
    .job(Job::Always)
    .reach(Reach::Inactive);

const DEVICE: &str = "defined(__HIP_DEVICE_COMPILE__)";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let condition = Condition {
        node: found.get("condition")?,
    };
    let mut target = *model.guards().targets.get(&found.at.first_token())?;
    // clang reads a kernel's body in the host's pass too, where a macro must not call the host's functions.
    target.arch_in_both_passes |= target.arch.is_some() && model.only_serves_kernels(found.at.first_token());
    let writer = Writer {
        target,
        language: model.language(),
        is_on_host: model.program.is_on_host,
    };
    let Some(keyword) = condition.keyword() else {
        return Some(Outcome::fix(Topic::Guards, writer.visit(condition.node, None)));
    };
    let addition = writer
        .is_ours(condition.node)
        .then(|| writer.alternative(condition.node))??;
    let stem = if keyword.text().contains("elif") { "elif" } else { "if" };
    let opening = if keyword.kind() == "#ifndef" {
        "!defined("
    } else {
        "defined("
    };
    let tested = Change::wrap(condition.node, opening, format!(") {addition}"));
    Some(Outcome::fix(
        Topic::Guards,
        tested.into_iter().chain([Change::replace(keyword.tokens().last, stem)]),
    ))
}

struct Writer {
    target: Target,
    language: Language,
    is_on_host: bool,
}

fn macros(node: Node) -> impl Iterator<Item = (Node, Option<Macro>)> {
    node.names().map(|name| (name, Macro::named(name.source())))
}

impl Writer {
    /// Whether a part of a condition is about CUDA alone.
    fn is_ours(&self, node: Node) -> bool {
        macros(node).all(|(_, found)| match found {
            Some(Macro::HipDevice) => self.target.arch_in_both_passes,
            Some(found) => found.is_cuda() || matches!(found, Macro::Workweek | Macro::Absent),
            None => false,
        })
    }

    /// Amends each largest part of a condition that is about CUDA alone. `outer` is the operator around it.
    fn visit(&self, node: Node, outer: Option<&str>) -> Vec<Change> {
        let addition = match node.operator() {
            _ if node.kind() == "parenthesized_expression" => return self.visit_operands(node, None),
            _ if self.is_ours(node) => self.alternative(node),
            operator @ ("!" | "&&" | "||") => return self.visit_operands(node, Some(operator)),
            _ => self.minimum(node),
        };
        addition
            .into_iter()
            .flat_map(|addition| append(node, outer, &addition))
            .collect()
    }

    fn visit_operands(&self, node: Node, operator: Option<&str>) -> Vec<Change> {
        node.children()
            .into_iter()
            .flat_map(|operand| self.visit(operand, operator))
            .collect()
    }

    /// A comparison with a project's own number: the newest toolkit meets any minimum.
    fn minimum(&self, comparison: Node) -> Option<String> {
        let left = comparison
            .field("left")
            .filter(|&left| self.is_ours(left) && self.target.version == Some(i64::MAX))?;
        macros(left).find(|(_, found)| matches!(found, Some(Macro::Version(_))))?;
        match comparison.operator() {
            ">" | ">=" => Some(format!("|| {}", self.hip_test(comparison))),
            "<" | "<=" => Some(format!("&& !{}", self.hip_test(comparison))),
            _ => None,
        }
    }

    fn alternative(&self, node: Node) -> Option<String> {
        let passes = |target| [Build::Host(target), Build::Device(target)].map(|build| Condition { node }.truth(build));
        let (now, wanted, hip) = (passes(Target::UNTOUCHED), passes(self.target), self.hip_test(node));
        Some(match (now, wanted) {
            _ if now == wanted => return None,
            (_, [Truth::Yes, Truth::Yes]) => format!("|| {hip}"),
            (_, [Truth::No, Truth::No]) => format!("&& !{hip}"),
            ([Truth::No, _], [Truth::No, Truth::Yes]) => format!("|| {DEVICE}"),
            ([Truth::Yes, _], [Truth::Yes, Truth::No]) => format!("&& !{DEVICE}"),
            (_, [Truth::No, Truth::Yes]) => format!("&& (!{hip} || {DEVICE})"),
            (_, [Truth::Yes, Truth::No]) => format!("|| ({hip} && !{DEVICE})"),
            _ => return None,
        })
    }

    /// A host compiler sees the toolkit's version too, and knows only the platform's macro. A header that it
    /// reads may be in a source with no header of the toolkit's, where HIP's version is missing as CUDA's was.
    fn hip_test(&self, node: Node) -> &'static str {
        let vendors = || macros(node).filter_map(|(name, found)| Some((name, found?)));
        let is_from_header =
            |(name, found): (Node, Macro)| matches!(found, Macro::Version(_)) && !name.text().starts_with("__CUDACC");
        if vendors().any(|(_, found)| found == Macro::Workweek) {
            "__HIP__"
        } else if !self.language.is_gpu() && vendors().all(is_from_header) {
            let may_lack_toolkit = self.language == Language::Header && self.is_on_host;
            if may_lack_toolkit {
                "defined(HIP_VERSION)"
            } else {
                "defined(__HIP_PLATFORM_AMD__)"
            }
        } else {
            "defined(__HIP__)"
        }
    }
}

fn append(node: Node, outer: Option<&str>, addition: &str) -> [Change; 2] {
    let operator = &addition[..2];
    let groups_inner = matches!(node.operator(), "&&" | "||") && node.operator() != operator;
    let groups_all = outer.is_some_and(|outer| outer != operator);
    let bracket = |is_needed: bool, bracket: &'static str| if is_needed { bracket } else { "" };
    let before = [bracket(groups_all, "("), bracket(groups_inner, "(")].concat();
    Change::wrap(
        node,
        before,
        [bracket(groups_inner, ")"), " ", addition, bracket(groups_all, ")")].concat(),
    )
}
