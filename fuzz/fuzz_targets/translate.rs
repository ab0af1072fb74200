//! No bytes make a translation panic, or change a string or a comment. The last byte picks the kind of file.
#![no_main]

use hipify_ts::fuzzing::prose;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let name = if text.last() == Some(&b'H') {
        "input.h"
    } else {
        "input.cu"
    };
    let Ok(once) = hipify_ts::translate(format!("/nonexistent/{name}"), text) else {
        return;
    };
    // Other bytes may be UTF-16 or Shift-JIS, which the lexer reads only once they are decoded.
    if text.iter().all(|byte| (1..0x80).contains(byte)) {
        assert_eq!(own_prose(text), own_prose(&once));
    }
});

/// Without the bare instruction that the port adds for PTX that nothing calls, as in `asm volatile("pmevent;")`.
fn own_prose(text: &[u8]) -> Option<Vec<&[u8]>> {
    let is_bare = |literal: &[u8]| literal.ends_with(b";\"") && !literal.iter().any(|byte| b" %,".contains(byte));
    Some(prose(text)?.into_iter().filter(|literal| !is_bare(literal)).collect())
}
