//! Writes a piece of code out for tree-sitter.
//!
//! An excerpt has no comments, and one spelling for all names, all numbers and all strings. So layout can't
//! change a reading, and most excerpts have been parsed before.

use crate::syntax::clues::braces::Brace;
use crate::syntax::{DirectiveKind, Kind, Place, Syntax, TokenId, Tokens};

/// The most tokens in one excerpt. Error recovery is superlinear, and real statements are shorter.
const MAX_SLOTS: usize = 3000;

/// The name that stands for a folded item.
pub const FOLDED: &[u8] = b"y";

/// What an excerpt needs around it to be a whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    File,
    Class,
    Block,
    Enumerator,
    Element,
    Argument,
    Parameter,
    Expression,
    Type,
    /// Specifiers with no declaration, as a macro can hold them.
    Specifiers,
}

impl Frame {
    fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::File => ("", ";"),
            Self::Class => ("struct f {", "; } ;"),
            Self::Block => ("{", "; }"),
            Self::Enumerator => ("enum f {", "} ;"),
            Self::Element => ("f f = {", "} ;"),
            Self::Argument => ("f = f (", ") ;"),
            Self::Parameter => ("void f (", ") { }"),
            Self::Expression => ("f = (", ") ;"),
            Self::Type => ("using f =", ";"),
            Self::Specifiers => ("", "void f ( ) ;"),
        }
    }
}

/// Whether macros among specifiers, and a constructor's arguments, are marked as such.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Repaired,
    Plain,
}

#[derive(Default)]
pub struct Excerpt {
    /// Filler, which stands for no token, has a tab before it. So the text alone says where the slots are.
    pub text: Vec<u8>,
    /// The tokens that each of the text's other words stands for.
    pub slots: Vec<Tokens>,
    pub offsets: Vec<usize>,
    /// The part of the text inside the frame.
    pub inside: std::ops::Range<usize>,
}

impl Excerpt {
    /// Of the conditionals in the tokens, the branch that holds `focus` is taken, or else the first.
    pub fn of_code(syntax: &Syntax, tokens: Tokens, focus: TokenId, frame: Frame, reading: Reading) -> Option<Self> {
        let excerpt = Self {
            text: Vec::with_capacity(256),
            slots: Vec::with_capacity(48),
            offsets: Vec::with_capacity(48),
            ..Self::default()
        };
        let mut writer = Writer {
            syntax,
            excerpt,
            tokens,
            focus,
            frame,
            reading,
            pending: Vec::new(),
            folding: Vec::new(),
        };
        let (before, after) = frame.texts();
        writer.excerpt.fill(before);
        writer.excerpt.inside.start = writer.excerpt.text.len();
        let mut at = tokens.first;
        while at <= tokens.last {
            at = writer.step(at) + 1;
            if writer.excerpt.slots.len() > MAX_SLOTS {
                return None;
            }
        }
        let mut excerpt = writer.excerpt;
        excerpt.inside.end = excerpt.text.len();
        excerpt.fill(after);
        Some(excerpt)
    }

    /// An include, a condition, or a macro's name.
    pub fn of_directive(syntax: &Syntax, kind: DirectiveKind, tokens: Tokens) -> Option<Self> {
        let mut excerpt = Self::default();
        let keyword = syntax.bytes(tokens.first + 1);
        let (opening, closing) = match kind {
            DirectiveKind::Include => ("#include", "\n"),
            DirectiveKind::Define => ("#define", "\n"),
            DirectiveKind::Else => ("#if", "1\n#endif\n"),
            _ if keyword.ends_with(b"ndef") => ("#ifndef", "\n#endif\n"),
            _ if keyword.ends_with(b"def") => ("#ifdef", "\n#endif\n"),
            _ => ("#if", "\n#endif\n"),
        };
        excerpt.write(opening.as_bytes(), Tokens::new(tokens.first, tokens.first + 1));
        let last = match (kind, opening) {
            (DirectiveKind::Else, _) => tokens.first,
            (_, "#if") => tokens.last,
            _ => tokens.last.min(tokens.first + 2),
        };
        let mut at = tokens.first + 2;
        while at <= last {
            excerpt.token(syntax, at, kind != DirectiveKind::Include);
            // The grammar takes nothing like `__has_cpp_attribute(a::b)`.
            let is_call = syntax.is(at, "(") && syntax.is_name(syntax.previous(at));
            let is_opaque = |close| is_call && (at..close).any(|inner| syntax.is(inner, "::"));
            at = syntax.partner(at).filter(|&close| is_opaque(close)).unwrap_or(at + 1);
        }
        excerpt.inside.end = usize::MAX;
        // The grammar takes no blank at the end of an include.
        excerpt.text.pop();
        excerpt.text.extend_from_slice(closing.as_bytes());
        (excerpt.slots.len() <= MAX_SLOTS).then_some(excerpt)
    }

    fn write(&mut self, text: &[u8], tokens: impl Into<Tokens>) {
        self.slots.push(tokens.into());
        self.offsets.push(self.text.len());
        self.text.extend_from_slice(text);
        self.text.push(b' ');
    }

    fn fill(&mut self, text: &str) {
        self.text.push(b'\t');
        self.text.extend_from_slice(text.as_bytes());
        self.text.extend_from_slice(b"\t ");
    }

    fn token(&mut self, syntax: &Syntax, token: TokenId, is_in_condition: bool) {
        let text: &[u8] = match syntax.kind(token) {
            // The grammar takes this spelling only right after a `*`.
            Kind::Identifier if syntax.is(token, "__restrict") => b"__restrict__",
            Kind::Identifier if syntax.entry(token).is_keyword => syntax.entry(token).text.as_bytes(),
            Kind::Identifier => b"x",
            Kind::Number | Kind::Character => b"0",
            Kind::String | Kind::Unterminated => b"\"\"",
            // The grammar knows no `__has_include`, but takes a character as a macro's argument.
            Kind::HeaderName if is_in_condition => b"'h'",
            Kind::HeaderName => b"<x>",
            Kind::LaunchOpen => b"<<<",
            Kind::Open | Kind::Close | Kind::Punctuation | Kind::DirectiveStart => syntax.bytes(token),
        };
        if text.starts_with(b">") && self.text.ends_with(b"> ") && syntax.touch(token - 1, token) {
            self.text.pop();
        }
        self.write(text, token);
    }
}

struct Writer<'a> {
    syntax: &'a Syntax,
    excerpt: Excerpt,
    tokens: Tokens,
    focus: TokenId,
    frame: Frame,
    reading: Reading,
    /// What is still to be closed, innermost last.
    pending: Vec<Pending>,
    /// The open groups whose items may be folded.
    folding: Vec<TokenId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pending {
    /// It ends with this token.
    Attribute(TokenId),
    Launch(Tokens),
}

impl Writer<'_> {
    /// Writes what starts at a token, and returns its last token.
    fn step(&mut self, at: TokenId) -> TokenId {
        let syntax = self.syntax;
        let starts_item = |open| at == open + 1 || syntax.is(at - 1, ",");
        let is_item = self
            .folding
            .last()
            .is_some_and(|&open| syntax.parent(at) == Some(open) && starts_item(open));
        if let Some(item) = (is_item && !syntax.is(at, ","))
            .then(|| syntax.folded_from(at))
            .flatten()
        {
            self.excerpt.write(FOLDED, item);
            return item.last;
        }
        self.folding.pop_if(|open| syntax.partner(at) == Some(*open));
        let last = match (syntax.kind(at), self.pending.last()) {
            (Kind::DirectiveStart, _) => return self.directive(at),
            (_, Some(&Pending::Launch(close))) if close.first == at => self.close_launch(close),
            (Kind::LaunchOpen, _) => self.open_launch(at),
            // The grammar has one token for the brackets of `operator()` and `operator[]`.
            (Kind::Open, _) if syntax.is(syntax.previous(at), "operator") && syntax.partner(at) == Some(at + 1) => {
                let pair = Tokens::new(at, at + 1);
                self.excerpt.write(syntax.spelling(pair).as_bytes(), pair);
                pair.last
            }
            (Kind::Open, _) => self.open(at),
            (Kind::Identifier | Kind::Number | Kind::Punctuation, _) if syntax.place(at) == Place::Body => {
                self.in_macro(at)
            }
            (Kind::Identifier, _) => self.word(at),
            _ => self.plain(at),
        };
        if self
            .pending
            .pop_if(|pending| *pending == Pending::Attribute(last))
            .is_some()
        {
            self.excerpt.fill(") )");
        }
        last
    }

    fn plain(&mut self, at: TokenId) -> TokenId {
        self.excerpt.token(self.syntax, at, false);
        at
    }

    fn directive(&self, hash: TokenId) -> TokenId {
        let outline = &self.syntax.outline;
        let Some(directive) = outline.directive(hash) else {
            return hash;
        };
        let Some(conditional) = directive.conditional.map(|id| &outline.conditionals[id]) else {
            return directive.tokens.last;
        };
        let opening = outline
            .branch_holding(conditional, self.focus)
            .map(|branch| outline.opening(branch).tokens);
        match (directive.kind, opening.filter(|opening| opening.first >= hash)) {
            (_, Some(opening)) => opening.last,
            (DirectiveKind::If, None) => directive.tokens.last,
            (_, None) => conditional.tokens.last,
        }
    }

    /// A pasted name is one name, and a stringified one is a string.
    fn in_macro(&mut self, at: TokenId) -> TokenId {
        let syntax = self.syntax;
        let mut last = at;
        while last + 2 <= self.tokens.last && syntax.is(last + 1, "##") && !syntax.is(last, ",") {
            last += 2;
        }
        match syntax.bytes(at) {
            b"##" => {}
            b"#" if at < self.tokens.last => {
                last = at + 1;
                self.excerpt.write(b"\"\"", Tokens::new(at, last));
            }
            _ if last > at => self.excerpt.write(b"x", Tokens::new(at, last)),
            _ => return self.word(at),
        }
        last
    }

    fn word(&mut self, at: TokenId) -> TokenId {
        let syntax = self.syntax;
        if self.reading == Reading::Repaired && syntax.is_trailing_macro(at) {
            return at;
        }
        if self.reading == Reading::Repaired
            && syntax.is_name(at)
            && syntax.is_specifier_macro(at)
            && self.macro_end(at) < self.tokens.last
        {
            if syntax.is_any(syntax.previous(at), &["*", "&"]) {
                return self.macro_end(at);
            }
            self.excerpt.fill("__attribute__ ( (");
            self.pending.push(Pending::Attribute(self.macro_end(at)));
        }
        self.plain(at)
    }

    fn macro_end(&self, name: TokenId) -> TokenId {
        let arguments = self.syntax.next(name).filter(|&open| self.syntax.is(open, "("));
        arguments.map_or(name, |open| self.syntax.end_of(open))
    }

    fn open(&mut self, open: TokenId) -> TokenId {
        let syntax = self.syntax;
        // No rule looks into an attribute, and the grammar takes one in few places.
        if syntax.is(open, "[") && syntax.is(syntax.next(open), "[") {
            return syntax.end_of(open);
        }
        // The grammar has no bare list between a launch's brackets.
        let is_in_launch = match self.pending.last() {
            Some(&Pending::Launch(close)) => syntax.parent(close.first) == syntax.parent(open),
            _ => false,
        };
        let starts_item = |before| syntax.is(before, ",") || syntax.kind(before) == Kind::LaunchOpen;
        if is_in_launch && syntax.is(open, "{") && syntax.previous(open).is_some_and(starts_item) {
            self.excerpt.fill("f");
        }
        let is_second = self.frame == Frame::Block && open == self.tokens.first + 1;
        if is_second && self.reading == Reading::Repaired && syntax.is(open, "(") && syntax.declares_rows(open) {
            self.excerpt.fill("__attribute__ ( ( f ) )");
        }
        self.plain(open);
        // The grammar takes no macro's call in the text of an `asm` statement, and no rule looks into that.
        let text = (syntax.is(open, "(") && syntax.opens_assembly(open)).then(|| syntax.assembly_text(open));
        if let Some(text) = text
            .flatten()
            .filter(|text| text.last < self.tokens.last && !syntax.outline.has_directive_in(*text))
        {
            self.excerpt.write(b"\"\"", text);
            return text.last;
        }
        if syntax.is_cut(open) {
            // Or `void f() {};` would declare a variable.
            if self.reading == Reading::Repaired && matches!(syntax.brace(open), Some(Brace::Block | Brace::Lambda)) {
                self.excerpt.fill(";");
            }
            let close = syntax.partner(open).filter(|&close| close <= self.tokens.last);
            match close {
                Some(close) => return self.plain(close),
                None => self.excerpt.fill("}"),
            }
            return self.tokens.last;
        }
        self.folding.extend(syntax.may_fold(open).then_some(open));
        let is_in_block = self.frame == Frame::Block && syntax.parent(open) == syntax.parent(self.tokens.first);
        if is_in_block && self.reading == Reading::Repaired && syntax.is(open, "(") && syntax.may_construct(open) {
            self.excerpt.fill("0 ,");
        }
        open
    }

    /// A macro may hold a launch's brackets with no kernel, or with no arguments.
    fn open_launch(&mut self, open: TokenId) -> TokenId {
        let syntax = self.syntax;
        let before = syntax.previous(open).filter(|&before| before >= self.tokens.first);
        if !syntax.is_name(before) && !syntax.is_any(before, &[">", ")", "]"]) {
            self.excerpt.fill("f");
        }
        self.pending.extend(syntax.launch_close(open).map(Pending::Launch));
        self.plain(open)
    }

    fn close_launch(&mut self, close: Tokens) -> TokenId {
        self.pending.pop();
        self.excerpt.write(b">>>", close);
        if !self.syntax.is(self.syntax.next(close.last), "(") {
            self.excerpt.fill("( )");
        }
        close.last
    }
}
