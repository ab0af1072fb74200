//! No output of a compiler makes its reader panic.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| hipify_ts::fuzzing::diagnostics(text));
