//! The headers of C, C++ and the operating system, none of which knows about GPUs.

const FOLDERS: &[&str] = &[
    "GL",
    "arpa",
    "bits",
    "experimental",
    "linux",
    "mach",
    "net",
    "netinet",
    "sys",
    "tr1",
];
const FILES: &str = "alloca assert complex conio ctype direct dirent dlfcn endian errno execinfo fcntl fenv float getopt \
    immintrin intrin inttypes io iso646 libgen limits locale malloc math memory mpi omp process pthread sched semaphore \
    setjmp signal stdalign stdarg stdbool stddef stdint stdio stdlib string strings termios time unistd wchar wctype windows \
    x86intrin";

pub fn is_system_header(path: &str) -> bool {
    match (path.split_once('/'), path.strip_suffix(".h")) {
        (Some((folder, _)), _) => FOLDERS.contains(&folder),
        (None, Some(stem)) => FILES.split(' ').any(|name| name.eq_ignore_ascii_case(stem)),
        (None, None) => path.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'),
    }
}
