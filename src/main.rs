//! The `hipify-ts` program.

/// tree-sitter and the lexer allocate a great deal, and the system's allocator gives pages back too eagerly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hipify_ts::main()
}
