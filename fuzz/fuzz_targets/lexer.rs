//! No bytes make the lexer panic, or give tokens that overlap.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    hipify_ts::fuzzing::prose(text);
});
