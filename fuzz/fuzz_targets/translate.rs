//! No bytes make a translation panic, or change a string or a comment. The last byte picks the kind of file.
#![no_main]

use hipify_ts::fuzzing::prose;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let name = if text.last() == Some(&b'H') { "input.h" } else { "input.cu" };
    let Ok(once) = hipify_ts::translate(format!("/nonexistent/{name}"), text) else { return };
    // Other bytes may be UTF-16 or Shift-JIS, which the lexer reads only once they are decoded.
    if text.iter().all(|byte| (1..0x80).contains(byte)) {
        assert_eq!(prose(text), prose(&once));
    }
});
