//! Headers from outside a project that are known to leave the GPU's lanes alone.

/// The folders and `.h` files of C, the operating system and common libraries for the host.
const FOLDERS: &str = "CLI CL GL GLFW GLUT OpenGL SDL SDL2 X11 absl arpa benchmark bits boost catch2 doctest experimental fmt \
    gflags glad glm glog gmock gsl gtest linux mach nanobind net netinet nlohmann numpy pybind11 spdlog sycl sys tbb tr1 vulkan yaml-cpp";
const FILES: &str = "alloca arm_neon arm_sve assert cblas complex conio ctype direct dirent dlfcn emmintrin endian errno execinfo fcntl fenv \
    fftw3 float getopt gmp hdf5 immintrin intrin inttypes io iso646 jni jpeglib libgen limits locale malloc math memory mex \
    mpi nccl omp png process pthread python sched semaphore setjmp signal stdalign stdarg stdbool stddef stdint stdio stdlib \
    string strings termios time unistd wchar wctype windows x86intrin xmmintrin zlib";

/// What a header that was not read may have in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outside {
    #[default]
    Harmless,
    /// Names of its own such as `warpSize`.
    Words,
    /// Code for AMD's waves too.
    Anything,
}

impl Outside {
    pub fn of(path: &str) -> Self {
        let is_in = |list: &str, name: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(name));
        let is_known = match (path.split_once('/'), path.strip_suffix(".h")) {
            (Some(("opencv" | "opencv2", _)), _) => return Self::Words,
            (Some((folder, _)), _) => is_in(FOLDERS, folder),
            (None, Some(stem)) => is_in(FILES, stem),
            // The C++ library's have no suffix.
            (None, None) => path.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'),
        };
        // Those that a build writes hold only its settings.
        let stem = path
            .rsplit_once('.')
            .map_or(path, |(stem, _)| stem)
            .to_ascii_lowercase();
        let is_from_build = ["config", "version", "export"]
            .iter()
            .any(|ending| stem.ends_with(ending));
        let is_rocms = ["hip", "roc"].iter().any(|start| path.starts_with(start));
        if is_known || is_from_build && !is_rocms {
            Self::Harmless
        } else {
            Self::Anything
        }
    }
}
