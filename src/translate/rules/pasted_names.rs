//! Translates names that a macro builds with `##`.
//!
//! `cublas##T##gemm` becomes `hipblas##T##gemm` if every name that it builds changes in just that way.

use rustc_hash::FxHashSet;

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::names::Name;
use crate::syntax::{Kind, Place, Role, Syntax, TokenId};
use crate::translate::{Context, Invocation, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::WithOwnTables,
    run,
};

/// A run of pasted pieces that starts as some of CUDA's names do.
struct Paste {
    macro_name: TokenId,
    prefix: TokenId,
    rest: Vec<TokenId>,
}

fn pastes(syntax: &Syntax) -> impl Iterator<Item = Paste> {
    syntax.marks.pastes.iter().filter_map(move |&mark| {
        let prefix = syntax
            .previous(mark)
            .filter(|&prefix| syntax.is_name(prefix) && !syntax.is(syntax.previous(prefix), "##"))?;
        let text = syntax.text(prefix);
        let has_vendor = ["cu", "CU", "nv", "NV", "__nv", "make_cu"]
            .iter()
            .any(|vendor| text.starts_with(vendor));
        if !has_vendor
            || Name::starting_with(&text).is_empty()
            || !syntax.is_in_macro(prefix)
            || syntax.macro_parameter(prefix).is_some()
        {
            return None;
        }
        let marks = std::iter::successors(Some(mark), |&mark| {
            syntax.next(syntax.next(mark)?).filter(|&next| syntax.is(next, "##"))
        });
        let rest = marks.filter_map(|mark| syntax.next(mark)).collect();
        Some(Paste {
            macro_name: syntax.directive(prefix)?.tokens.first + 2,
            prefix,
            rest,
        })
    })
}

/// The macros whose calls decide what their pasted names are.
pub fn macros(syntax: &Syntax) -> Vec<String> {
    let mut names: Vec<_> = pastes(syntax)
        .map(|paste| syntax.text(paste.macro_name).into_owned())
        .collect();
    names.dedup();
    names
}

/// The calls of some macros, each with the macro's name.
pub fn invocations(syntax: &Syntax, macros: &FxHashSet<String>) -> Vec<(String, Invocation)> {
    let is_call = |&token: &TokenId| {
        syntax.is_name(token) && syntax.place(token) != Place::Head && syntax.is(syntax.next(token), "(")
    };
    let arguments = |token: TokenId| {
        let tokens: Vec<_> = syntax
            .next(token)
            .into_iter()
            .flat_map(|open| syntax.children(open))
            .collect();
        // Only an argument's first token is pasted.
        let spell = |argument: &[TokenId]| match argument.first() {
            Some(&first) if syntax.macro_parameter(first).is_some() => None,
            Some(&first) if matches!(syntax.kind(first), Kind::Identifier | Kind::Number) => {
                Some(syntax.text(first).into_owned())
            }
            _ => Some(String::new()),
        };
        tokens.split(|&token| syntax.is(token, ",")).map(spell).collect()
    };
    let calls = (0..syntax.tokens.len())
        .filter(is_call)
        .filter(|&token| macros.contains(&*syntax.text(token)));
    calls
        .map(|token| (syntax.text(token).into_owned(), arguments(token)))
        .collect()
}

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for paste in pastes(syntax).filter(|paste| syntax.role(paste.prefix) == Role::Pasted) {
        let (macro_name, prefix) = (syntax.text(paste.macro_name), syntax.text(paste.prefix));
        let calls = cx.program.invocations.get(&*macro_name).into_iter().flatten();
        let built: Vec<_> = calls.filter_map(|call| build(syntax, &paste, call)).collect();
        let known: Vec<_> = built.iter().filter_map(|name| Name::find(name)).collect();
        let new_prefix = if built.is_empty() {
            usual_prefix(syntax, &paste)
        } else if known.iter().all(|name| name.is_kept()) {
            continue;
        } else {
            let first = known.first().and_then(|name| prefix_for(name, &prefix));
            first.filter(|_| known.len() == built.len() && known.iter().all(|name| prefix_for(name, &prefix) == first))
        };
        match new_prefix {
            Some(new) => {
                cx.rename(
                    Topic::Library(Name::starting_with(&prefix)[0].library),
                    paste.prefix,
                    new,
                );
            }
            None if built.is_empty() => {}
            None => cx.report(
                Finding::PastedName,
                paste.prefix,
                format!("no one prefix in place of `{prefix}` gives every name that `{macro_name}` builds"),
            ),
        }
    }
}

fn build(syntax: &Syntax, paste: &Paste, call: &Invocation) -> Option<String> {
    let piece = |&token: &TokenId| match syntax.macro_parameter(token) {
        Some(index) => call.get(index)?.clone(),
        None => Some(syntax.text(token).into_owned()),
    };
    std::iter::once(&paste.prefix).chain(&paste.rest).map(piece).collect()
}

/// What stands before the unchanged rest in a name's HIP form.
fn prefix_for(name: &Name, prefix: &str) -> Option<&'static str> {
    name.hip?.strip_suffix(name.cuda.strip_prefix(prefix)?)
}

/// With no call in sight, the prefix that nine in ten of the fitting names take.
fn usual_prefix(syntax: &Syntax, paste: &Paste) -> Option<&'static str> {
    let prefix = syntax.text(paste.prefix);
    let literals: Vec<_> = paste
        .rest
        .iter()
        .filter(|&&token| syntax.macro_parameter(token).is_none())
        .map(|&token| syntax.text(token))
        .collect();
    let fits = |name: &&Name| name.hip.is_some() && literals.iter().all(|literal| name.cuda.contains(&**literal));
    let mut prefixes: Vec<_> = Name::starting_with(&prefix)
        .iter()
        .filter(fits)
        .map(|name| prefix_for(name, &prefix))
        .collect();
    prefixes.sort_unstable();
    let commonest = prefixes.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    commonest[0].filter(|&new| commonest.len() * 10 >= prefixes.len() * 9 && new != prefix)
}
