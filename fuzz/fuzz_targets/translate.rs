//! No bytes make a translation panic. The last byte picks the kind of file.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let name = match text.last() {
        Some(b'C') => "CMakeLists.txt",
        Some(b'M') => "Makefile",
        Some(b'H') => "input.h",
        _ => "input.cu",
    };
    hipify_ts::translate(format!("/nonexistent/{name}"), text).ok();
});
