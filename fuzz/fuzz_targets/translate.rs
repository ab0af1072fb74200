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
        let (before, mut after) = (prose(text), prose(&once));
        if let Some(after) = &mut after {
            let mut originals = before.iter().flatten().peekable();
            after.retain(|piece| originals.next_if(|it| *it == piece).is_some() || !is_bare_instruction(piece));
        }
        assert_eq!(before, after);
    }
});

/// The one kind of string that a port adds: for PTX that nothing calls, as in `asm volatile("pmevent;")`.
fn is_bare_instruction(literal: &[u8]) -> bool {
    literal.ends_with(b";\"") && !literal.iter().any(|byte| b" %,".contains(byte))
}
