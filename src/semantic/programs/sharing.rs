//! What a file's guards tell those of the other files, and what they ask of them.

use std::collections::BTreeSet;

use super::file::File;
use crate::semantic::guards::{Definition, Expression, MAX_DEPTH, Macro};
use crate::syntax::{DirectiveKind, NameHash, Node, Place, TokenId, Tokens};

#[derive(Clone, Debug, Default)]
pub struct Sharing {
    /// The macros that its guards compare with the architecture or a version, and those that depend on either.
    pub followed: BTreeSet<String>,
    /// The project's names in its conditions, sorted.
    pub tested: Vec<NameHash>,
    pub undefined: Vec<NameHash>,
    /// The architectures at which one of its guards has a fallback.
    pub borders: BTreeSet<i64>,
    /// Those at which one takes it.
    pub shut: BTreeSet<i64>,
    pub reads_capability: bool,
    /// Whether a condition has a switch such as `USE_ROCM`, and whether some code depends on one alone.
    pub has_switch: bool,
    pub needs_switch: bool,
}

impl File {
    pub fn sharing(&self) -> Sharing {
        let (syntax, guards) = (&self.syntax, &self.guards);
        let mut sharing = Sharing {
            borders: guards.borders.clone(),
            shut: guards.shut.clone(),
            reads_capability: self.reads_capability(),
            needs_switch: guards.needs_switch,
            ..Sharing::default()
        };
        let is_own =
            |&at: &TokenId| syntax.is_name(at) && Macro::named(syntax.bytes(at)).is_none() && !syntax.is(at, "defined");
        for (directive, body) in syntax.outline.directives.iter().filter_map(|it| Some((it, it.body?))) {
            let names = body.iter().filter(is_own);
            let hashes = names.clone().map(|at| NameHash::of(syntax.bytes(at)));
            let is_switch = |at: TokenId| Macro::named(syntax.bytes(at)) == Some(Macro::HipSwitch);
            sharing.has_switch |= directive.conditional.is_some() && body.iter().any(is_switch);
            match directive.macro_name() {
                Some(_) => {}
                None if directive.kind == DirectiveKind::Undef => sharing.undefined.extend(hashes),
                None if self.names_gpu(body) => {
                    sharing.tested.extend(hashes);
                    sharing.followed.extend(names.map(|at| syntax.text(at).into_owned()));
                }
                None => sharing.tested.extend(hashes),
            }
        }
        let features = syntax
            .outline
            .macros()
            .filter(|&name| self.is_feature(name))
            .filter(is_own);
        sharing
            .followed
            .extend(features.map(|name| syntax.text(name).into_owned()));
        sharing.tested.sort_unstable();
        sharing.tested.dedup();
        sharing
    }

    fn names_gpu(&self, code: Tokens) -> bool {
        let is_wanted = |&at: &TokenId| Macro::named(self.syntax.bytes(at)).is_some_and(Macro::is_numbered);
        self.syntax.index.watched_in(code).iter().any(is_wanted)
    }

    fn is_feature(&self, name: TokenId) -> bool {
        self.state(name).depends_on_gpu
            || self
                .syntax
                .outline
                .body_at(name)
                .is_some_and(|body| self.names_gpu(body))
    }

    /// Its definitions of a macro.
    pub fn definitions(&self, name: &str) -> impl Iterator<Item = Definition> {
        let syntax = &self.syntax;
        let is_before_tests = move |token: TokenId| {
            let is_test = |&at: &TokenId| syntax.outline.directive(at).is_some_and(|it| it.conditional.is_some());
            !syntax
                .spelled(&[name])
                .iter()
                .take_while(|&&at| at < token)
                .any(is_test)
        };
        let tokens = syntax.all_declarers(name).filter(|&at| syntax.place(at) == Place::Head);
        tokens.map(move |token| {
            let (state, body) = (self.state(token), syntax.outline.body_at(token));
            let parameters = body
                .into_iter()
                .flat_map(|body| token + 1..body.first)
                .filter(|&at| syntax.is_name(at));
            let root = body
                .filter(|it| it.iter().count() < MAX_DEPTH)
                .and_then(|it| syntax.node_of(it));
            Definition {
                parameters: parameters.map(|at| syntax.text(at).into_owned()).collect(),
                body: root.map_or(Expression::Unknown, Expression::of),
                passes: state.passes,
                is_feature: self.is_feature(token),
                since: state.since,
                is_seen: is_before_tests(token),
            }
        })
    }

    /// Whether its code decides something by the capability: on the host, or by the architecture as a value.
    fn reads_capability(&self) -> bool {
        let syntax = &self.syntax;
        let is_read = |token: TokenId| match syntax.node_at(token) {
            _ if syntax.is(token, "major") && !syntax.follows_dot(token) => false,
            Some(name) if name.is_member() => name.near_parent().is_some_and(is_decisive),
            Some(name) => !name.is_tested() && is_decisive(name),
            None => false,
        };
        syntax
            .occurrences_of(READERS)
            .any(|token| self.state(token).is_live() && is_read(token))
    }
}

pub const READERS: &[&str] = &[
    "major",
    "ptxVersion",
    "binaryVersion",
    "PtxVersion",
    "SmVersion",
    "__CUDA_ARCH_LIST__",
    "cuDeviceComputeCapability",
    "hipify_capability_of",
    "__CUDA_ARCH__",
    "HIPIFY_CUDA_ARCH",
    "cudaDevAttrComputeCapabilityMajor",
    "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR",
    "hipDeviceAttributeComputeCapabilityMajor",
];

/// Whether a value is more than printed, or compared with a generation that every AMD GPU passes for.
pub fn is_decisive(value: Node) -> bool {
    !is_only_shown(value) && !asks_little(value)
}

pub fn is_only_shown(access: Node) -> bool {
    let is_printed = access.callee().is_some_and(|function| {
        ["print", "log"]
            .iter()
            .any(|it| function.text().to_lowercase().contains(it))
    });
    let operator = access.near_parent().map_or("", Node::operator);
    is_printed || matches!((operator, access.role()), ("<<", "right") | ("=", "left"))
}

/// Whether it is compared with a generation up to Pascal, whose features every AMD GPU has, or with the 9999 that
/// old toolkits gave their emulator.
fn asks_little(access: Node) -> bool {
    let Some(comparison) = access.bracketed().near_parent() else {
        return false;
    };
    // `major >= 6 && minor >= 1` is false for gfx90a, whose minor number is 0.
    let around = std::iter::successors(comparison.bracketed().near_parent(), |it| it.bracketed().near_parent());
    if around
        .take_while(|it| it.operator() == "&&")
        .any(|it| it.text().contains("minor"))
    {
        return false;
    }
    let number = comparison.children().into_iter().find_map(Node::integer);
    let is_on_left = access.bracketed().role() == "left";
    match (comparison.operator(), is_on_left, number) {
        (">=" | "<", true, Some(least)) | ("<=" | ">", false, Some(least)) => least <= 6,
        (">" | "<=", true, Some(below)) | ("<" | ">=", false, Some(below)) => below < 6,
        ("==" | "!=", _, number) => number == Some(9999),
        _ => false,
    }
}
