//! The `hipify-ts` program.

fn main() -> std::process::ExitCode {
    hipify_ts::main()
}
