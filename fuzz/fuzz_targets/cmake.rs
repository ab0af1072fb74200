//! No bytes make the CMake reader or its edits panic.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    hipify_ts::translate("/nonexistent/CMakeLists.txt", text).ok();
});
