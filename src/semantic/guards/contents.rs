//! What a branch holds, as far as it decides whether an AMD build should take it.

use rustc_hash::FxHashSet;

use super::conditional::Tests;
use super::exposure::{Exposure, Hosts};
use super::macros::Macro;
use crate::config::Language;
use crate::names::{Header, Library, NameKind, Port, vector_size};
use crate::semantic::lookups::namespaces::foreign_name;
use crate::semantic::lookups::paths::path_of;
use crate::semantic::ptx::{self, Asm};
use crate::semantic::{Binding, Declared};
use crate::syntax::{BranchId, Directive, DirectiveKind, Holder, Kind, Node, Place, Syntax, TokenId, Tokens};

#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    /// Statements or declarations, or includes.
    pub has_code: bool,
    pub has_macros: bool,
    /// A macro that stands for a number, a variable or a call.
    pub has_values: bool,
    /// Nothing but `assert(0)`, a trap or the like.
    pub only_fails: bool,
    /// Something that ROCm lacks.
    pub is_unportable: bool,
    /// A stand-in for something that ROCm has.
    pub is_polyfill: bool,
    /// It has `#error`.
    pub refuses: bool,
    /// Beside a stand-in, it declares something else.
    pub has_helpers: bool,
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
    is_compiled: bool,
    /// The file's functions and macros that hold PTX with no equivalent.
    tainted: FxHashSet<&'a [u8]>,
}

impl<'a> Reader<'a> {
    pub fn new(syntax: &'a Syntax, tests: &'a [Tests<'a>], language: Language) -> Self {
        let mut reader = Self {
            syntax,
            tests,
            hosts: Hosts::new(syntax, tests, language),
            is_compiled: language.is_compiled(),
            tainted: FxHashSet::default(),
        };
        let keywords = syntax
            .occurrences_of(ptx::WORDS)
            .filter_map(|token| syntax.node_at(token));
        let stuck = keywords.filter(|&keyword| Asm::at(syntax, keyword).is_some_and(|asm| !asm.has_equivalent()));
        reader.tainted = stuck.filter_map(|keyword| reader.holder(keyword)).collect();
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
                contents.refuses |= directive.kind == DirectiveKind::Error && outline.branch(token) == Some(branch);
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
        contents.has_helpers = contents.is_polyfill && self.has_helpers(outline.opening(branch).tokens.first, body);
        contents
    }

    /// Whether a branch declares a name that is not the toolkit's, and that the code after it uses.
    fn has_helpers(&self, hash: TokenId, body: Tokens) -> bool {
        let syntax = self.syntax;
        let end = syntax
            .outline
            .branch(body.first)
            .map_or(body.last, |it| syntax.outline.conditional_of(it).tokens.last);
        let is_helper = |&name: &TokenId| {
            let is_used = || syntax.spelled(&[&syntax.text(name)]).last() > Some(&end);
            let is_global =
                || Binding::at_token(syntax, name).is_some_and(|it| it.kind != Declared::Macro && it.owner().is_none());
            syntax.entry(name).text.is_empty() && (is_used() || !self.is_compiled) && is_global()
        };
        syntax
            .declared_in(Tokens::new(hash, body.last))
            .any(|name| is_helper(&name))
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
                contents.is_unportable |= self.tainted.contains(syntax.bytes(token));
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
                Some(asm) if asm.has_equivalent() => contents.exposure = contents.exposure.max(exposure()),
                Some(_) => contents.is_unportable = true,
                None => {}
            },
            "nvcuda" | "wmma" | "cuda" => {
                contents.is_unportable |= node()
                    .and_then(foreign_name)
                    .is_some_and(|(name, _)| name.part.is_none());
            }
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
            contents.needs_rocm_7 |= name.needs_rocm_7 && !self.tests[0].premises.has_rocm_7;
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

/// The most tokens in a branch that does nothing but fail.
const MAX_FAILURE: usize = 32;
