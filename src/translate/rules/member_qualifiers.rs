//! Gives a member function's declaration and definition the same `__host__` and `__device__`.
//!
//! nvcc takes `struct Lock { void take(); }; __device__ void Lock::take() {}`, and clang sees two
//! functions. Both must be in one file, since a CPU-only build may share a header that has no qualifier.

use rustc_hash::FxHashMap;

use super::{Rule, Runs};
use crate::edit::Edit;
use crate::syntax::{Kind, Scope, Syntax, TokenId};
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: &["class", "struct"],
    runs: Runs::ForMeaning,
    run,
};

/// A member function as one declaration spells it.
struct Member {
    /// Its class, its name, its parameters' types and its `const`.
    signature: Vec<String>,
    /// Where qualifiers can go.
    start: TokenId,
    /// None if a macro may hold them.
    qualifiers: Option<String>,
}

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    if !cx.is_cuda || syntax.occurrences("__device__").is_empty() {
        return;
    }
    let mut definitions = FxHashMap::default();
    for &colons in syntax
        .marks
        .scopes
        .iter()
        .filter(|&&colons| !syntax.is(syntax.parent(colons), "("))
    {
        let is_defined_here = || {
            matches!(syntax.scope(colons), Scope::File | Scope::Namespace)
                && syntax.is(syntax.statement(colons).last, "}")
        };
        let class = syntax
            .previous(colons)
            .filter(|_| is_defined_here())
            .and_then(|last| class_name(syntax, last));
        if let Some(member) = class
            .zip(syntax.next(colons))
            .and_then(|(class, name)| read(syntax, class, name))
        {
            definitions.insert(member.signature.clone(), member);
        }
    }
    for keyword in cx.live(RULE.words).filter(|_| !definitions.is_empty()) {
        let Some(class) = syntax.next(keyword).filter(|&class| syntax.is_name(class)) else {
            continue;
        };
        let body = syntax
            .following(class)
            .take(32)
            .find(|&at| syntax.is_any(at, &["{", ";", ">", ","]));
        let members = body
            .filter(|&open| syntax.is(open, "{"))
            .into_iter()
            .flat_map(|open| syntax.children(open));
        for declared in members.filter_map(|name| read(syntax, class, name)) {
            if let Some(defined) = definitions.get(&declared.signature) {
                reconcile(cx, &declared, defined);
            }
        }
    }
}

fn reconcile(cx: &mut Context, one: &Member, other: &Member) {
    let syntax = cx.syntax;
    let (bare, wanted) = match (one.qualifiers.as_deref(), other.qualifiers.as_deref()) {
        _ if syntax.branch(one.start) != syntax.branch(other.start) => return,
        (Some(""), Some(wanted)) => (one.start, wanted),
        (Some(wanted), Some("")) => (other.start, wanted),
        _ => return,
    };
    if wanted.contains("__device__") {
        cx.edit(Topic::Language, bare, [Edit::before(syntax.span(bare), wanted)]);
    }
}

/// `Lock` in `Lock` or `Lock<T>`, from the last token.
fn class_name(syntax: &Syntax, last: TokenId) -> Option<TokenId> {
    let name = match syntax.is(last, ">") {
        true => syntax.previous(syntax.matching_angle(syntax.preceding(last), "<", ">")?)?,
        false => last,
    };
    syntax.is_name(name).then_some(name)
}

/// The function whose name starts at a token, if one does.
fn read(syntax: &Syntax, class: TokenId, name: TokenId) -> Option<Member> {
    let is_inside_name = syntax.is_any(syntax.previous(name), &["~", "operator"]);
    let open = match syntax.bytes(name) {
        b"operator" | b"~" => syntax.following(name).skip(1).take(4).find(|&at| syntax.is(at, "("))?,
        _ => syntax
            .next(name)
            .filter(|&open| syntax.is(open, "(") && syntax.is_name(name) && !is_inside_name)?,
    };
    let mut signature: Vec<_> = [class]
        .into_iter()
        .chain(name..open)
        .map(|at| syntax.text(at).into_owned())
        .collect();
    for parameter in syntax.parameters(open)?.items {
        let mut words: Vec<_> = parameter.iter().take_while(|&at| !syntax.is(at, "=")).collect();
        let is_type = |&at: &TokenId| syntax.kind(at) == Kind::Identifier && !syntax.is_any(at, &["const", "volatile"]);
        if let [earlier @ .., last] = &words[..]
            && syntax.is_name(*last)
            && !syntax.is(last - 1, "::")
            && earlier.iter().any(is_type)
        {
            words.pop();
        }
        signature.push(words.into_iter().map(|at| syntax.text(at)).collect());
    }
    let trailing = syntax
        .following(open)
        .take_while(|&at| syntax.is_any(at, &["const", "volatile"]));
    signature.extend(trailing.map(|at| syntax.text(at).into_owned()));

    let mut start = syntax.statement(name).first;
    while syntax.is(start, "template") {
        start = syntax.next(syntax.matching_angle(syntax.following(syntax.next(start)?), ">", "<")?)?;
    }
    if syntax.is_in_macro(name) || (start..name).any(|at| syntax.is(at, "=")) {
        return None;
    }
    // The last word before the name is its type, and is followed by punctuation or by the name itself.
    let is_macro = |at: TokenId| {
        let is_type = at + 1 == name || at + 1 == class || syntax.kind(at + 1) != Kind::Identifier;
        let is_upper_case = syntax.bytes(at).len() > 1 && !syntax.bytes(at).iter().any(u8::is_ascii_lowercase);
        syntax.is_name(at) && at != class && (!is_type || is_upper_case)
    };
    let qualifiers = (start..name).filter(|&at| syntax.is_any(at, &["__host__", "__device__"]));
    let qualifiers = qualifiers.map(|at| format!("{} ", syntax.text(at))).collect();
    Some(Member {
        signature,
        start,
        qualifiers: (!(start..name).any(is_macro)).then_some(qualifiers),
    })
}
