//! A file's includes, and the parts of the compatibility header that it asks for.

use bstr::ByteSlice;

use super::Facts;
use crate::names::compat::{self, Part};
use crate::names::{Header, Port};
use crate::syntax::{DirectiveKind, Kind, TokenId, Tokens};
use crate::translate::Analysis;

#[derive(Clone, Debug)]
pub struct Include {
    pub token: TokenId,
    /// Without its quotes or angle brackets.
    pub path: Vec<u8>,
    pub is_angled: bool,
    /// The toolkit's header of that name, though the project may have its own.
    pub header: Option<&'static Header>,
    /// An AMD build may compile it.
    pub is_live: bool,
    /// Every AMD build compiles it.
    pub is_certain: bool,
    /// It stands in a function, a class or a namespace, where the included file can include nothing.
    pub is_nested: bool,
    /// It is a macro's string, which may be included somewhere.
    pub is_string: bool,
    /// The path can't be edited: it is a macro's string, or the tool is switched off there.
    pub is_fixed: bool,
}

impl Include {
    pub fn text(&self) -> &str {
        self.path.to_str().unwrap_or_default()
    }

    pub fn is_compat(&self) -> bool {
        matches!(
            self.path.strip_suffix(compat::FILE_NAME.as_bytes()),
            Some([] | [.., b'/'])
        )
    }

    /// The header that an AMD build includes here, if the path is not the project's own.
    pub fn hip_header(&self) -> &str {
        match self.header.map(|header| header.port) {
            Some(Port::Becomes(header)) => header,
            _ => self.text(),
        }
    }
}

impl Facts {
    pub(super) fn read_directives(&mut self, analysis: &Analysis) {
        let syntax = &analysis.syntax;
        for directive in &syntax.outline.directives {
            let tokens = directive.tokens;
            if directive.kind == DirectiveKind::Define {
                self.requested
                    .extend(Part::from_request(&syntax.text(tokens.first + 2)));
            }
            // `#define KERNELS "kernels.cuh"` may be included, and a string never changes.
            let is_string = |body: Tokens| {
                body.single()
                    .is_some_and(|only| syntax.bytes(only).starts_with(b"\"") && syntax.kind(only) == Kind::String)
            };
            let is_macro = directive.kind == DirectiveKind::Define && directive.body.is_some_and(is_string);
            let paths = tokens
                .iter()
                .filter(|&token| syntax.kind(token) == Kind::HeaderName || is_macro && token == tokens.last);
            for token in paths {
                let (text, state) = (syntax.bytes(token), analysis.guards.state(syntax, token));
                let is_included = directive.kind == DirectiveKind::Include;
                let path = &text[1..text.len() - 1];
                let include = Include {
                    token,
                    path: path.to_vec(),
                    header: path.to_str().ok().and_then(Header::find),
                    is_angled: text.starts_with(b"<"),
                    is_live: is_included && state.is_live(),
                    is_certain: is_included && state.is_certain,
                    is_nested: syntax.parent(tokens.first).is_some(),
                    is_string: is_macro,
                    is_fixed: is_macro || analysis.opt_outs.is_off(syntax.span(token).start()),
                };
                if !is_macro || include.path.contains(&b'.') && include.header.is_none() {
                    self.is_of_interest |= include.header.is_some() || include.is_compat();
                    self.includes.push(include);
                }
            }
        }
    }
}
