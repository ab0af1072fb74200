//! Adds the headers that NVIDIA's include along the way, and ROCm's don't.
//!
//! A `.cu` file may call `strlen` with no `<string.h>`, and use `half` with only `<cublas_v2.h>`.

use super::{Rule, Runs};
use crate::names::Library;
use crate::syntax::{Role, TokenId};
use crate::translate::{Context, Fact};

const STRING_FUNCTIONS: &[&str] = &[
    "memcpy",
    "memset",
    "memcmp",
    "memmove",
    "memchr",
    "strlen",
    "strcmp",
    "strncmp",
    "strcpy",
    "strncpy",
    "strcat",
    "strncat",
    "strchr",
    "strrchr",
    "strstr",
    "strtok",
    "strdup",
    "strerror",
    "strcasecmp",
    "strncasecmp",
    "strspn",
    "strcspn",
    "bzero",
];
pub const RULE: Rule = Rule {
    words: STRING_FUNCTIONS,
    runs: Runs::ForMeaning,
    run,
};

/// The header of these that an include stands for.
pub fn known(path: &str) -> Option<&'static str> {
    match path {
        "string.h" | "cstring" | "memory.h" => Some("string.h"),
        _ => [Library::Half, Library::Bf16, Library::Complex]
            .into_iter()
            .map(Library::header)
            .find(|&header| header == path),
    }
}

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    if cx.program.is_native() {
        return;
    }
    let is_host_call = |token: TokenId| {
        syntax.is(syntax.next(token), "(") && !syntax.runs_only_on_gpu(token) && syntax.role(token) == Role::Use
    };
    if cx.is_cuda && !cx.program.has(&Fact::Includes("string.h")) && cx.live(STRING_FUNCTIONS).any(is_host_call) {
        cx.draft.headers.push("string.h");
    }
    for library in [Library::Half, Library::Bf16] {
        let is_use = |&token: &TokenId| {
            syntax.entry(token).name().is_some_and(|name| name.library == library)
                && cx.is_live(token)
                && cx.is_toolkit(token)
        };
        let is_brought = cx.libraries.has(library) && cx.program.has(&Fact::Names(library));
        if is_brought && !cx.program.has(&Fact::Includes(library.header())) && syntax.marks.watched.iter().any(is_use) {
            cx.draft.headers.push(library.header());
        }
    }
}
