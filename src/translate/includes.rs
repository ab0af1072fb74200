//! A file's includes.

use bstr::ByteSlice;

use crate::engine::OptOuts;
use crate::names::compat;
use crate::names::{Header, Port};
use crate::semantic::File;
use crate::syntax::{BranchId, Directive, DirectiveKind, Kind, TokenId};

const FOR_KERNELS: &[&str] = &["hip/hip_bf16.h", "hip/hip_fp8.h"];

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
    /// Every build does, whatever its compiler.
    pub is_unconditional: bool,
    /// The `#if` that it stands directly under, and which branch of that.
    pub branch: Option<(usize, BranchId)>,
    /// It stands in a function, a class or a namespace, where the included file can include nothing.
    pub is_nested: bool,
    /// A host compiler may get to it, and can't take ROCm's form of it.
    pub needs_hip_compiler: bool,
    /// It stands under a `__has_include` of itself.
    pub is_optional: bool,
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

    /// Whether it may be what brings the toolkit's vector types.
    pub fn may_bring_vectors(&self) -> bool {
        self.header.is_some() && self.is_live && !self.is_nested && !self.is_fixed
    }

    /// Whether it is of Thrust or CUB, in either spelling.
    pub fn is_template_library(&self) -> bool {
        ["thrust/", "cub/", "hipcub/"]
            .iter()
            .any(|folder| self.text().starts_with(folder))
    }

    /// The header that an AMD build includes here, if the path is not the project's own.
    pub fn hip_header(&self) -> &str {
        match self.header.map(|header| header.port) {
            Some(Port::Becomes(header) | Port::Supplied(header, _)) => header,
            _ => self.text(),
        }
    }
}

pub fn read(file: &File, opt_outs: &OptOuts) -> Vec<Include> {
    let syntax = &file.syntax;
    let include = |directive: &Directive, token: TokenId| {
        let (text, state) = (syntax.bytes(token), file.state(token));
        let (is_included, is_string) = (
            directive.kind == DirectiveKind::Include,
            syntax.kind(token) == Kind::String,
        );
        let path = &text[1..text.len() - 1];
        let mut include = Include {
            token,
            needs_hip_compiler: false,
            is_optional: !state.is_certain && syntax.is_optional_include(token),
            path: path.to_vec(),
            header: path.to_str().ok().and_then(Header::find),
            is_angled: text.starts_with(b"<"),
            is_live: is_included && state.is_live(),
            is_certain: is_included && state.is_certain,
            is_unconditional: is_included && state.is_unconditional,
            branch: syntax
                .outline
                .branch(token)
                .map(|it| (syntax.outline.branches[it].conditional, it)),
            is_nested: syntax.is_nested(directive.tokens.first),
            is_string,
            is_fixed: is_string || opt_outs.is_off(syntax.span(token).start()),
        };
        let is_for_kernels = include.is_template_library() || FOR_KERNELS.contains(&include.hip_header());
        include.needs_hip_compiler = is_for_kernels && include.is_live && !depends_on_compiler(file, token);
        include
    };
    let mut includes = Vec::new();
    for directive in &syntax.outline.directives {
        let paths = directive
            .tokens
            .iter()
            .filter(|&token| syntax.kind(token) == Kind::HeaderName);
        includes.extend(paths.map(|token| include(directive, token)));
        // `#define KERNELS "kernels.cuh"` may be included, and a string never changes.
        let body = directive
            .macro_name()
            .and(directive.body)
            .and_then(|body| body.single());
        let string = body.filter(|&only| syntax.kind(only) == Kind::String && syntax.bytes(only).starts_with(b"\""));
        let may_be_path = |include: &Include| include.path.contains(&b'.') && include.header.is_none();
        includes.extend(string.map(|token| include(directive, token)).filter(may_be_path));
    }
    includes
}

/// Whether a condition around a token asks for the GPU's compiler.
fn depends_on_compiler(file: &File, token: TokenId) -> bool {
    let (outline, syntax) = (&file.syntax.outline, &file.syntax);
    outline.branches_around(token).any(|branch| {
        let condition = syntax.spelling(outline.opening(branch).tokens);
        ["__CUDACC__", "__CUDA_ARCH__", "__NVCC__", "__HIP__", "__HIPCC__"]
            .iter()
            .any(|name| condition.contains(name))
    })
}
