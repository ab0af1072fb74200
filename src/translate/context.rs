//! What a rule works with: one file, its program, and the draft so far.

use rustc_hash::{FxHashMap, FxHashSet};

use super::guards::State;
use super::{Analysis, Draft, Fact, Program, Topic};
use crate::config::Options;
use crate::diagnostic::{Finding, Rule};
use crate::edit::{Conflict, Edit, Span};
use crate::names::compat::Part;
use crate::names::{Libraries, Library, NameKind, Word};
use crate::source::{line_end, line_ending, line_start};
use crate::syntax::{Kind, Role, Syntax, TokenId, Tokens};

pub struct Context<'a> {
    pub analysis: &'a Analysis,
    pub syntax: &'a Syntax,
    pub program: &'a Program,
    pub options: &'a Options,
    pub libraries: Libraries,
    /// Whether nvcc compiles this code, and what it means is what CUDA says.
    pub is_cuda: bool,
    pub draft: Draft,
    /// Tokens that a rule has dealt with, so that later rules pass them by.
    claimed: FxHashSet<TokenId>,
    own_libraries: Libraries,
    owners: FxHashMap<Word, Owners>,
    /// The namespaces that the file names after `using`.
    opened: FxHashSet<&'a [u8]>,
}

/// Where the project declares one name.
struct Owners {
    is_global: bool,
    /// In a namespace that the file names after `using`.
    is_opened: bool,
}

impl<'a> Context<'a> {
    pub fn new(analysis: &'a Analysis, program: &'a Program, options: &'a Options) -> Self {
        let syntax = &analysis.syntax;
        let directives = syntax
            .occurrences("using")
            .iter()
            .filter(|&&using| syntax.is(syntax.next(using), "namespace"));
        let opened: FxHashSet<_> = directives
            .map(|&using| syntax.bytes(syntax.statement(using).last))
            .collect();
        let owners_of = |word: Word| {
            let first = program.owners(word).next()?;
            let is_opened = opened.iter().any(|scope| program.is_member(word, scope));
            Some((
                word,
                Owners {
                    is_global: first.is_none(),
                    is_opened,
                },
            ))
        };
        let owners = syntax.watched_words().filter_map(owners_of).collect();
        let (libraries, own_libraries) = (program.libraries(Fact::Uses), program.libraries(Fact::OwnsLibrary));
        let is_cuda = program.is_gpu && !program.is_native();
        let (draft, claimed) = Default::default();
        Self {
            analysis,
            syntax,
            program,
            options,
            libraries,
            is_cuda,
            draft,
            claimed,
            own_libraries,
            owners,
            opened,
        }
    }

    pub fn state(&self, token: TokenId) -> State {
        self.analysis.guards.state(self.syntax, token)
    }

    /// Whether an AMD build may compile a token.
    pub fn is_live(&self, token: TokenId) -> bool {
        self.state(token).is_live()
    }

    /// The tokens of these words that an AMD build may compile.
    pub fn live(&self, words: &'a [&str]) -> impl Iterator<Item = TokenId> + use<'a> {
        let (syntax, guards) = (self.syntax, &self.analysis.guards);
        syntax
            .occurrences_of(words)
            .filter(move |&token| guards.state(syntax, token).is_live())
    }

    pub fn claim(&mut self, token: TokenId) {
        self.claimed.insert(token);
    }

    pub fn is_claimed(&self, token: TokenId) -> bool {
        self.claimed.contains(&token)
    }

    pub fn has_opened(&self, namespace: &str) -> bool {
        self.opened.contains(namespace.as_bytes())
    }

    /// Whether the project declares this token's name anywhere in the program.
    pub fn is_declared_anywhere(&self, token: TokenId) -> bool {
        self.owners.contains_key(&self.syntax.word(token)) || self.is_from_own_library(token)
    }

    /// Whether a name is one of a library of which the project has its own header.
    pub fn is_from_own_library(&self, token: TokenId) -> bool {
        self.syntax.entry(token).cuda.is_some_and(|name| {
            // The runtime's header declares some of the driver's struct tags too.
            let is_drivers = name.kind == NameKind::Tag && name.cuda.starts_with("CU");
            self.own_libraries.has(name.library) || is_drivers && self.own_libraries.has(Library::Driver)
        })
    }

    /// Whether the project defines this token's name as a macro.
    pub fn is_macro(&self, token: TokenId) -> bool {
        self.program.has(&Fact::Defines(self.syntax.word(token)))
    }

    /// Whether a name here means what the toolkit means by it, and not something of the project's.
    pub fn is_toolkit(&self, token: TokenId) -> bool {
        let syntax = self.syntax;
        if !matches!(syntax.role(token), Role::Use | Role::Declares(_)) || self.is_from_own_library(token) {
            return false;
        }
        let word = syntax.word(token);
        let owners = self.owners.get(&word);
        match syntax.qualifier(token) {
            Some(global) if global == token => !owners.is_some_and(|owners| owners.is_global),
            // `cudaError::cudaSuccess`, or the same through an alias of the enum.
            Some(scope) => {
                let is_enumerator = syntax
                    .entry(token)
                    .name()
                    .is_some_and(|name| name.kind == NameKind::Constant);
                syntax.entry(scope).name().is_some()
                    || owners.is_none() && (is_enumerator || self.program.has(&Fact::Exports(word)))
            }
            None => {
                let is_seen = |owners: &Owners| owners.is_global || owners.is_opened || self.is_inside_owner(token);
                !self.analysis.locals.hides(word, token) && !owners.is_some_and(is_seen)
            }
        }
    }

    /// Whether a token is in a class or namespace that declares its name, in a class derived from one, or in a member's body.
    fn is_inside_owner(&self, token: TokenId) -> bool {
        let syntax = self.syntax;
        syntax.braces(token).any(|open| {
            let is_block = syntax.scope_of_brace(open) == crate::syntax::Scope::Block;
            let is_scope = |at| !is_block || syntax.is_any(syntax.next(at), &["::", "<"]);
            syntax
                .head(open)
                .any(|at| is_scope(at) && self.program.is_member(syntax.word(token), syntax.bytes(at)))
        })
    }

    /// Makes all of these edits or none, and says which. `anchor` is the token that they are about.
    pub fn edit(&mut self, topic: Topic, anchor: TokenId, edits: impl IntoIterator<Item = Edit>) -> bool {
        !self.state(anchor).is_nvidia_only && self.edit_anywhere(topic, anchor, edits)
    }

    /// As `edit`, but in NVIDIA's side of a choice between the vendors too.
    pub fn edit_anywhere(&mut self, topic: Topic, anchor: TokenId, edits: impl IntoIterator<Item = Edit>) -> bool {
        if self.analysis.opt_outs.is_off(self.syntax.span(anchor).start()) {
            return false;
        }
        match self.draft.edits.add(edits) {
            Ok(()) => *self.draft.counts.entry(topic).or_default() += 1,
            Err(Conflict(_)) => {
                self.report(Rule::Untranslated, anchor, "two rules want different edits here");
                return false;
            }
        }
        true
    }

    pub fn rename(&mut self, topic: Topic, token: TokenId, name: &str) -> bool {
        self.claim(token);
        self.edit(topic, token, [Edit::replace(self.syntax.span(token), name)])
    }

    /// The edits that put text around some tokens.
    pub fn wrap(&self, tokens: impl Into<Tokens>, before: &str, after: &str) -> [Edit; 2] {
        let span = self.syntax.span(tokens);
        [Edit::before(span, before), Edit::after(span, after)]
    }

    /// The edits that delete some tokens and the blanks after each. Comments between them stay.
    pub fn delete(&self, tokens: impl Into<Tokens>) -> Vec<Edit> {
        let text = self.syntax.source.text();
        let with_blanks = |span: Span| {
            let blanks = text[span.end()..]
                .iter()
                .take_while(|byte| matches!(byte, b' ' | b'\t'))
                .count();
            Edit::delete(Span::new(span.start(), span.end() + blanks))
        };
        tokens
            .into()
            .iter()
            .map(|token| with_blanks(self.syntax.span(token)))
            .collect()
    }

    /// The edits that put whole lines before and after some code, breaking its lines where needed.
    pub fn surround(&self, tokens: Tokens, before: &[&str], after: &[&str]) -> [Edit; 2] {
        let (syntax, span) = (self.syntax, self.syntax.span(tokens));
        let text = syntax.source.text();
        let ending = line_ending(text, span.start());
        let lines = |lines: &[&str]| lines.join(ending);
        let start = line_start(text, span.start()).max(syntax.source.start());
        let opening = if text[start..span.start()].trim_ascii().is_empty() {
            Edit::replace(Span::at(start), format!("{}{ending}", lines(before)))
        } else {
            Edit::before(span, format!("{ending}{}{ending}", lines(before)))
        };
        let end = line_end(text, span.end());
        let rest = text[span.end()..end].trim_ascii();
        let closing = if rest.is_empty() || rest.starts_with(b"//") && !rest.ends_with(b"\\") {
            Edit::replace(Span::at(end), format!("{ending}{}", lines(after)))
        } else {
            Edit::after(span, format!("{ending}{}{ending}", lines(after)))
        };
        [opening, closing]
    }

    /// Some code as the edits so far leave it, on one line and without its comments. No literal is copied.
    pub fn rendered(&self, tokens: Tokens) -> Option<String> {
        let syntax = self.syntax;
        let mut result = Vec::new();
        for token in tokens.iter() {
            if matches!(
                syntax.kind(token),
                Kind::String | Kind::Character | Kind::Unterminated | Kind::DirectiveStart
            ) {
                return None;
            }
            let span = syntax.span(token);
            let touches_next = token < tokens.last && span.end() == syntax.span(token + 1).start();
            let mut text = self.draft.edits.apply_within(syntax.source.text(), span);
            if touches_next {
                // What is inserted between the two comes with the next token.
                text.truncate(
                    text.len()
                        - self
                            .draft
                            .edits
                            .apply_within(syntax.source.text(), Span::at(span.end()))
                            .len(),
                );
            } else if token < tokens.last {
                text.push(b' ');
            }
            result.extend(text);
        }
        String::from_utf8(result).ok()
    }

    /// Reports a place, unless an AMD build never compiles it.
    pub fn report(&mut self, rule: Rule, tokens: impl Into<Tokens>, message: impl Into<String>) {
        let tokens = tokens.into();
        if self.is_live(tokens.first) {
            self.draft.findings.push(Finding {
                span: self.syntax.span(tokens),
                rule,
                message: message.into(),
            });
        }
    }

    /// Asks for a part of the compatibility header. Where that is switched off, reports the need.
    pub fn require(&mut self, part: Part, token: TokenId, rule: Rule) -> bool {
        if !self.is_live(token) || self.analysis.opt_outs.is_off(self.syntax.span(token).start()) {
            return false;
        }
        if self.options.compat {
            self.draft.parts.insert(part);
            self.draft.names_parts |= !matches!(part, Part::MinMax | Part::HostMath);
        } else {
            let name = self.syntax.entry(token).hip_text();
            let message = match rule {
                Rule::NeedsCompat => format!("`{name}` needs the `{}` part of hipify_compat.h", part.name()),
                _ => format!(
                    "`{name}` differs from CUDA's without the `{}` part of hipify_compat.h",
                    part.name()
                ),
            };
            self.report(rule, token, message);
        }
        self.options.compat
    }
}
