//! Writes the alternative that gives a condition the chosen value under HIP, and its old one elsewhere.

use crate::config::{Job, Language};
use crate::engine::{Change, Gate, Outcome, Reach, Rule, Topic};
use crate::names::compat::Part;
use crate::semantic::Model;
use crate::semantic::guards::{Build, Condition, Macro, Premises, Target, Truth};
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
        premises: &model.guards().premises,
        may_rename: model.options.compat && target.arch == Some(model.options.capability.0),
    };
    let Some(keyword) = condition.keyword() else {
        return Some(writer.visit(condition.node, None));
    };
    let addition = writer.alternative(condition.node)?;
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

struct Writer<'a> {
    target: Target,
    language: Language,
    is_on_host: bool,
    premises: &'a Premises,
    /// Whether the compatibility header has the architecture that the condition is to see.
    may_rename: bool,
}

fn macros(node: Node) -> impl Iterator<Item = (Node, Option<Macro>)> {
    node.names().map(|name| (name, Macro::named(name.source())))
}

impl Writer<'_> {
    /// Whether a part of a condition is about CUDA alone.
    fn is_ours(&self, node: Node) -> bool {
        macros(node).all(|(_, found)| match found {
            Some(Macro::HipDevice) => self.target.arch_in_both_passes,
            Some(found) => found.is_cuda() || matches!(found, Macro::Workweek | Macro::Absent),
            None => false,
        })
    }

    /// Amends each largest part of a condition that is about CUDA alone. `outer` is the operator around it.
    fn visit(&self, node: Node, outer: Option<&str>) -> Outcome {
        let addition = match node.operator() {
            _ if node.kind() == "parenthesized_expression" => return self.visit_operands(node, None),
            _ if self.is_ours(node) => self.alternative(node),
            operator @ ("!" | "&&" | "||") => return self.visit_operands(node, Some(operator)),
            _ if self.may_rename && node.has_word("__CUDA_ARCH__") => return self.rename(node),
            _ => self.alternative(node).or_else(|| self.minimum(node)),
        };
        Outcome::fix(
            Topic::Guards,
            addition.into_iter().flat_map(|addition| append(node, outer, &addition)),
        )
    }

    fn visit_operands(&self, node: Node, operator: Option<&str>) -> Outcome {
        let operands = node.children().into_iter();
        operands
            .map(|operand| self.visit(operand, operator))
            .fold(Outcome::default(), Outcome::and)
    }

    /// Gives the emulated architecture to a comparison with the project's own macros, so that the preprocessor works it out.
    fn rename(&self, comparison: Node) -> Outcome {
        let new = if self.target.arch_in_both_passes {
            "HIPIFY_CAPABILITY"
        } else {
            "HIPIFY_CUDA_ARCH"
        };
        let is_value = |name: &Node| name.text() == "__CUDA_ARCH__" && !name.is_directly_in("preproc_defined");
        let changes = comparison
            .names()
            .filter(is_value)
            .map(|name| Change::replace(name, new));
        Outcome::fix(Topic::Guards, changes)
            .undone_by(new, " __CUDA_ARCH__")
            .needs(Part::Capability)
    }

    /// A comparison with a number that is not known: the newest toolkit meets any minimum.
    fn minimum(&self, comparison: Node) -> Option<String> {
        let left = comparison.field("left").filter(|&left| {
            self.is_ours(left)
                && self.truth(comparison, Build::Device(self.target)) == Truth::Maybe
                && self.target.version == Some(i64::MAX)
        })?;
        macros(left).find(|(_, found)| matches!(found, Some(Macro::Version(_))))?;
        match comparison.operator() {
            ">" | ">=" => Some(format!("|| {}", self.hip_test(comparison))),
            "<" | "<=" => Some(format!("&& !{}", self.hip_test(comparison))),
            _ => None,
        }
    }

    fn truth(&self, node: Node, build: Build) -> Truth {
        Condition { node }.expression().truth(build, self.premises)
    }

    fn alternative(&self, node: Node) -> Option<String> {
        let passes = |target| [Build::Host(target), Build::Device(target)].map(|build| self.truth(node, build));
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
        let names = Vec::from_iter(node.names().map(Node::text));
        let vendors = || names.iter().flat_map(|name| self.premises.vendors(name));
        let is_from_header =
            |(name, found): (&str, Macro)| matches!(found, Macro::Version(_)) && !name.starts_with("__CUDACC");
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
