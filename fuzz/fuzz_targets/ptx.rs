//! No text makes the PTX parser panic, or gives C++ that could swallow the code after it.
//! The first line lists the operands' constraints, such as `=r,l`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (constraints, code) = text.split_once('\n').unwrap_or(("", text));
    hipify_ts::fuzzing::ptx(code, constraints);
});
