//! What a branch holds, as far as it decides whether an AMD build should take it.

use rustc_hash::FxHashSet;

use super::conditional::Tests;
use super::exposure::{Exposure, Hosts};
use super::macros::Macro;
use crate::config::Language;
use crate::names::compat::Part;
use crate::names::{Header, Library, NameKind, Port, vector_size};
use crate::semantic::lookups::namespaces::foreign_name;
use crate::semantic::lookups::paths::path_of;
use crate::semantic::ptx::{self, Asm};
use crate::semantic::{Binding, Declared};
use crate::syntax::{BranchId, Directive, DirectiveKind, Holder, Kind, Node, Place, Syntax, TokenId};

#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    /// Statements or declarations, or includes.
    pub has_code: bool,
    pub has_macros: bool,
    /// A macro that stands for a number, a variable or a call.
    pub has_values: bool,
    /// Nothing but `assert(0)`, a trap or the like.
    pub only_fails: bool,
    /// `#error`, or something that ROCm lacks.
    pub is_unportable: bool,
    /// A stand-in for something that ROCm has.
    pub is_polyfill: bool,
    /// WMMA, or PTX for all of which there is an equivalent. A fallback in C++ is better.
    pub is_emulated: bool,
    pub needs_rocm_7: bool,
    /// `__device__` as a macro's body or on its own.
    pub has_qualifiers: bool,
    /// Kernels, device functions or launches.
    pub has_gpu_code: bool,
    /// How near host code gets to the device functions that it calls.
    pub exposure: Exposure,
    pub uses_toolkit: bool,
}

pub struct Reader<'a> {
    syntax: &'a Syntax,
    tests: &'a [Tests<'a>],
    hosts: Hosts<'a>,
    /// The file's functions and macros that hold PTX with no equivalent, and the macros that switch it on.
    tainted: FxHashSet<&'a [u8]>,
    /// The macros that switch on PTX that has one.
    emulating: FxHashSet<&'a [u8]>,
}

impl<'a> Reader<'a> {
    pub fn new(syntax: &'a Syntax, tests: &'a [Tests<'a>], language: Language) -> Self {
        let mut reader = Self {
            syntax,
            tests,
            hosts: Hosts::new(syntax, tests, language),
            tainted: FxHashSet::default(),
            emulating: FxHashSet::default(),
        };
        let keywords = syntax
            .occurrences_of(ptx::WORDS)
            .filter_map(|token| syntax.node_at(token));
        let statements = keywords.filter_map(|keyword| Some((keyword, Asm::at(syntax, keyword)?.has_equivalent())));
        let (known, stuck): (Vec<_>, Vec<_>) = statements.partition(|&(_, has_equivalent)| has_equivalent);
        reader.emulating = known
            .iter()
            .filter_map(|&(keyword, _)| reader.feature(keyword))
            .collect();
        let names = stuck
            .iter()
            .flat_map(|&(keyword, _)| [reader.holder(keyword), reader.feature(keyword)]);
        let is_missing = |&&token: &&TokenId| {
            let entry = syntax.entry(token);
            entry.helpers.is_empty()
                && entry
                    .cuda
                    .is_some_and(|name| name.hip.is_none() && name.kind == NameKind::Function)
        };
        let missing = syntax
            .index
            .watched
            .iter()
            .filter(is_missing)
            .filter_map(|&token| syntax.node_at(token));
        reader.tainted = names
            .flatten()
            .chain(missing.filter_map(|name| reader.feature(name)))
            .collect();
        reader
    }

    /// The function or macro around some PTX, unless it has a fallback: a guard inside it, or a twin in another
    /// branch of the guard around it.
    fn holder(&self, keyword: Node<'a>) -> Option<&'a [u8]> {
        let outline = &self.syntax.outline;
        let name = match outline.directive(keyword.first_token()) {
            Some(directive) => directive.macro_name()?,
            None => {
                let function = keyword
                    .ancestors()
                    .filter(|node| node.kind() == "function_definition")
                    .last()?;
                let declarator = function.inner("function_declarator")?;
                declarator
                    .field("declarator")
                    .filter(|name| name.branch() == keyword.branch())?
                    .last_name()
                    .first_token()
            }
        };
        let text = self.syntax.bytes(name);
        let has_twin = outline.branches_around(name).any(|own| {
            let test = &self.tests[outline.branches[own].conditional];
            let mut others = (0..test.branches.len()).filter(|&index| test.branches[index] != own);
            test.mentions(Macro::is_cuda) && others.any(|index| test.declared(index).contains(text))
        });
        (!has_twin).then_some(text)
    }

    /// Whether a macro that is defined at a token switches on other code too, which then stays off with it.
    fn switches_more(&self, name: TokenId) -> bool {
        let syntax = self.syntax;
        let switched = self
            .tests
            .iter()
            .filter(|test| test.feature(|its| its == syntax.bytes(name)).is_some());
        syntax.place(name) == Place::Head && switched.take(2).count() > 1
    }

    fn feature(&self, keyword: Node) -> Option<&'a [u8]> {
        let branch = keyword.branch()?;
        let test = &self.tests[self.syntax.outline.branches[branch].conditional];
        test.feature(|_| test.branches[0] == branch && !test.mentions(|_| true))
    }

    /// Nested conditionals on CUDA's macros are left out, since each makes its own choice.
    pub fn read(&self, branch: BranchId) -> Contents {
        let (syntax, outline) = (self.syntax, &self.syntax.outline);
        let mut contents = Contents::default();
        let Some(body) = outline.body(branch) else {
            return contents;
        };
        let (mut code_tokens, mut fails, mut has_block, mut skipped_until) = (0, false, false, 0);
        for token in body.iter() {
            if token < skipped_until {
                continue;
            }
            if let Some(directive) = (syntax.kind(token) == Kind::DirectiveStart)
                .then(|| outline.directive(token))
                .flatten()
            {
                let nested = directive.conditional.map(|id| &self.tests[id]);
                if let Some(nested) = nested.filter(|test| test.mentions(Macro::is_cuda) || test.knows_hip) {
                    (contents.has_code, skipped_until) = (true, nested.tokens.last + 1);
                    continue;
                }
                contents.has_macros |= directive.kind == DirectiveKind::Define;
                contents.has_values |= self.defines_value(directive);
                contents.has_code |= directive.kind == DirectiveKind::Include;
                contents.is_unportable |=
                    directive.kind == DirectiveKind::Error && outline.branch(token) == Some(branch);
            }
            if syntax.place(token) == Place::Code {
                code_tokens += 1;
                has_block |= syntax.is_any(token, &["{", ";"]);
                fails |= code_tokens < MAX_FAILURE && self.is_failure(token);
            }
            self.note(token, &mut contents);
        }
        contents.has_code |= code_tokens > 0;
        contents.only_fails = fails && code_tokens < MAX_FAILURE;
        contents.has_qualifiers |= contents.has_gpu_code && !has_block;
        contents
    }

    /// Qualifiers and attributes are keywords, reserved names, or other macros.
    fn defines_value(&self, directive: &Directive) -> bool {
        let syntax = self.syntax;
        let Some(body) = directive.body.filter(|_| directive.kind == DirectiveKind::Define) else {
            return false;
        };
        let is_macro = || {
            let name = syntax.text(body.first);
            let mut declarers = self.syntax.declarers(&name, Holder::Namespaces);
            declarers.any(|token| syntax.place(token) == Place::Head)
        };
        match syntax.kind(body.first) {
            Kind::Identifier if syntax.is_any(body.first, &["true", "false"]) => true,
            Kind::Identifier
                if syntax
                    .entry(body.first)
                    .name()
                    .is_some_and(|it| it.kind == NameKind::Function) =>
            {
                true
            }
            Kind::Identifier => {
                syntax.is_name(body.first) && !syntax.bytes(body.first).starts_with(b"_") && !is_macro()
            }
            _ => !syntax.is(body.first, "["),
        }
    }

    fn note(&self, token: TokenId, contents: &mut Contents) {
        let (syntax, outline) = (self.syntax, &self.syntax.outline);
        match syntax.kind(token) {
            Kind::LaunchOpen => contents.has_gpu_code = true,
            Kind::HeaderName => {
                let port = Header::find(&syntax.path(token)).map(|header| header.port);
                contents.uses_toolkit |= port.is_some();
                contents.is_unportable |= matches!(port, Some(Port::Reported(_)));
            }
            Kind::Identifier => {
                if self.tainted.contains(syntax.bytes(token)) && !defines_zero(self.syntax, token) {
                    contents.is_unportable = true;
                    contents.has_code |= self.switches_more(token);
                }
                contents.is_emulated |=
                    self.emulating.contains(syntax.bytes(token)) && !defines_zero(self.syntax, token);
                let is_tested = || {
                    outline
                        .directive(token)
                        .is_some_and(|directive| directive.conditional.is_some())
                };
                if !syntax.entry(token).text.is_empty() && !is_tested() && !self.syntax.follows_dot(token) {
                    self.note_word(token, contents);
                }
            }
            _ => {}
        }
    }

    fn note_word(&self, token: TokenId, contents: &mut Contents) {
        let syntax = self.syntax;
        let (entry, node) = (syntax.entry(token), || syntax.node_at(token));
        if self.is_polyfill(token) {
            contents.is_polyfill = true;
            return;
        }
        let exposure = || node().map(|node| self.hosts.exposure(node)).unwrap_or_default();
        match &*entry.text {
            "__device__" if syntax.outline.is_in_macro(token) => contents.has_qualifiers = true,
            "__device__" | "__global__" => contents.has_gpu_code = true,
            word if ptx::WORDS.contains(&word) => match node().and_then(|keyword| Asm::at(syntax, keyword)) {
                Some(asm) if asm.has_equivalent() => {
                    contents.is_emulated = true;
                    contents.exposure = contents.exposure.max(exposure());
                }
                Some(_) => contents.is_unportable = true,
                None => {}
            },
            "nvcuda" | "wmma" | "cuda" => match node().and_then(foreign_name).map(|(name, _)| name.part) {
                Some(None) => contents.is_unportable = true,
                Some(Some(part)) => contents.is_emulated |= part == Part::Wmma,
                None => {}
            },
            _ => {}
        }
        if entry.name().is_some_and(|name| name.library == Library::Device) {
            contents.exposure = contents.exposure.max(exposure());
        }
        if let Some(name) = entry.name().filter(|_| entry.helpers.is_empty()) {
            let is_label = || {
                node()
                    .and_then(Node::near_parent)
                    .is_some_and(|parent| parent.kind() == "case_statement")
            };
            contents.uses_toolkit = true;
            contents.needs_rocm_7 |= name.needs_rocm_7;
            contents.is_unportable |= name.hip.is_none() && !is_label();
        }
    }

    fn is_polyfill(&self, token: TokenId) -> bool {
        let syntax = self.syntax;
        let entry = syntax.entry(token);
        let is_listed = entry.name().is_some() || entry.helper.is_some() || vector_size(&entry.text).is_some();
        let is_builtin = is_listed || entry.text == "dim3" || entry.is_keyword && entry.text.starts_with("__");
        if !is_builtin || !syntax.may_declare(token) {
            return false;
        }
        let is_definition = |binding: Binding| {
            let is_global = path_of(self.syntax, binding).is_empty() && self.syntax.holder(token) == Holder::Namespaces;
            is_global && matches!(binding.kind, Declared::Function | Declared::Record | Declared::Alias)
        };
        syntax.place(token) == Place::Head || Binding::at_token(self.syntax, token).is_some_and(is_definition)
    }

    fn is_failure(&self, token: TokenId) -> bool {
        let never_holds = || {
            let condition = *self.syntax.node_at(token)?.call()?.arguments().first()?;
            let first = condition.descendants().find(|node| node.parts().next().is_none())?;
            Some(matches!(&*first.text(), "0" | "false" | "!"))
        };
        match self.syntax.bytes(token) {
            b"__trap" | b"__builtin_trap" | b"abort" | b"throw" | b"\"trap;\"" => true,
            name => name.to_ascii_lowercase().ends_with(b"assert") && never_holds() == Some(true),
        }
    }
}

/// Whether a token is the name in `#define NAME 0`.
pub fn defines_zero(syntax: &Syntax, name: TokenId) -> bool {
    let own = syntax
        .outline
        .directive(name)
        .filter(|directive| directive.macro_name() == Some(name));
    syntax.is_any(own.and_then(|directive| directive.body?.single()), &["0", "false"])
}

/// The most tokens in a branch that does nothing but fail.
const MAX_FAILURE: usize = 32;
