//! CUDA's vector types are plain structs, and HIP's are aliases of a class template.
//!
//! `struct float2 p` loses its `struct`, and `uint3 t = threadIdx` copies the fields.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::syntax::{DirectiveKind, Role, Scope, Syntax, TokenId};
use crate::translate::{Context, Fact, Topic};

macro_rules! vector_names {
    ($($scalar:literal)*) => { &[$(concat!($scalar, 1), concat!($scalar, 2), concat!($scalar, 3), concat!($scalar, 4),
        concat!("make_", $scalar, 1), concat!("make_", $scalar, 2), concat!("make_", $scalar, 3), concat!("make_", $scalar, 4),)*] };
}

pub const RULE: Rule = Rule {
    words: vector_names!("char" "uchar" "short" "ushort" "int" "uint" "long" "ulong" "longlong" "ulonglong" "float" "double"),
    runs: Runs::ForMeaning,
    run,
};

/// The number of elements, if this is the name of a vector type.
pub fn elements(name: &str) -> Option<usize> {
    let count = match name {
        "cuComplex" | "cuFloatComplex" | "cuDoubleComplex" | "cufftComplex" | "cufftDoubleComplex" => return Some(2),
        _ => name.bytes().last().filter(|digit| (b'1'..=b'4').contains(digit))? - b'0',
    };
    let scalar = &name[..name.len() - 1];
    let is_scalar = matches!(
        scalar.strip_prefix('u').unwrap_or(scalar),
        "char" | "short" | "int" | "long" | "longlong"
    ) || matches!(scalar, "float" | "double");
    is_scalar.then_some(usize::from(count))
}

/// The number of elements, if a token names one of the toolkit's vector types or an alias of one.
pub fn elements_at(cx: &Context, token: TokenId) -> Option<usize> {
    let syntax = cx.syntax;
    match elements(&syntax.entry(token).text) {
        Some(count) => (!cx.is_declared_anywhere(token) || cx.program.is_gpu).then_some(count),
        None => cx.program.vector_alias(syntax.bytes(token)),
    }
}

pub fn is_scalar(syntax: &Syntax, token: impl Into<Option<TokenId>>) -> bool {
    const SCALARS: &[&str] = &[
        "bool",
        "char",
        "short",
        "int",
        "long",
        "unsigned",
        "float",
        "double",
        "size_t",
        "uint",
        "uchar",
        "ushort",
        "int8_t",
        "uint8_t",
        "int16_t",
        "uint16_t",
        "int32_t",
        "uint32_t",
        "int64_t",
        "uint64_t",
        "ptrdiff_t",
    ];
    syntax.is_any(token, SCALARS)
}

/// `typedef float2 Complex;`, `using Complex = float2;` and `#define Complex float2`.
pub fn facts(syntax: &Syntax) -> impl Iterator<Item = Fact> {
    syntax.marks.watched.iter().filter_map(move |&token| {
        let count = elements(&syntax.entry(token).text)?;
        let (before, after) = (syntax.previous(token), syntax.next(token));
        let alias = match syntax.directive(token) {
            Some(directive) if directive.kind == DirectiveKind::Define => {
                (directive.tokens.last == token && directive.tokens.first + 3 == token).then(|| token - 1)
            }
            _ if syntax.is(before, "typedef") => after.filter(|&name| syntax.is(syntax.next(name), ";")),
            _ if syntax.is(before, "=") && syntax.is(after, ";") => syntax
                .previous(before?)
                .filter(|&name| syntax.is(syntax.previous(name), "using")),
            _ => None,
        };
        Some(Fact::VectorAlias(syntax.text(alias?).into_owned(), count))
    })
}

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    if !cx.program.is_gpu && !cx.program.has(&Fact::IsCuda) {
        return;
    }
    for token in cx
        .live(RULE.words)
        .filter(|&token| elements(&syntax.entry(token).text).is_some())
    {
        let keyword = syntax.previous(token).filter(|&before| syntax.is(before, "struct"));
        if let Some(keyword) =
            keyword.filter(|_| !syntax.is_any(syntax.next(token), &["{", ";", ":"]) && syntax.role(token) == Role::Use)
        {
            cx.edit(Topic::Language, token, cx.delete(keyword));
        }
        if syntax.is(token, "uint3") && !cx.program.is_native() {
            copy_index(cx, token);
        }
        let is_wide = syntax.is_any(token, &["double4", "long4", "ulong4", "longlong4", "ulonglong4"]);
        if is_wide
            && syntax.scope(token) == Scope::Class
            && syntax.is_name(syntax.next(token))
            && syntax.is_any(syntax.next(token + 1), &[";", ",", "["])
        {
            cx.report(
                Finding::VectorAlignment,
                token,
                format!(
                    "`{}` is aligned to 32 bytes in HIP and 16 in CUDA, so this struct's layout may change",
                    syntax.text(token)
                ),
            );
        }
    }
}

/// HIP's `threadIdx` is an object of its own type.
fn copy_index(cx: &mut Context, token: TokenId) {
    let syntax = cx.syntax;
    let tokens: Vec<_> = syntax.following(token).take(4).collect();
    if let [name, equals, index, end] = tokens[..]
        && syntax.is(equals, "=")
        && syntax.is_any(end, &[";", ","])
        && syntax.is_any(index, &["threadIdx", "blockIdx", "blockDim", "gridDim"])
        && matches!(syntax.role(name), Role::Declares(_))
    {
        let variable = syntax.text(index);
        cx.rename(
            Topic::Language,
            index,
            &format!("make_uint3({variable}.x, {variable}.y, {variable}.z)"),
        );
    }
}
