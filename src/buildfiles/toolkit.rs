//! The toolkit's libraries and folders, as any build file names them.

use super::editor::{Editor, is_name_char};
use crate::diagnostic::Concern;
use crate::names::Header;
use crate::names::build::Linked;

pub const TOOLS: &[&str] = &[
    "nvidia-smi",
    "nvprof",
    "cuobjdump",
    "nvdisasm",
    "ptxas",
    "nvlink",
    "compute-sanitizer",
    "cuda-memcheck",
    "ncu",
    "nsys",
    "bin2c",
    "cuda-gdb",
    "fatbinary",
    "nvprune",
    "nvcc_wrapper",
    "__nvcc_device_query",
];
/// The usual names for the toolkit's folder.
pub const VARIABLES: &[&str] = &[
    "CUDA_HOME",
    "CUDA_PATH",
    "CUDA_ROOT",
    "CUDA_DIR",
    "CUDA_INSTALL_PATH",
    "CUDA_TOOLKIT_ROOT_DIR",
    "CUDADIR",
    "CUDAPATH",
    "CUDAHOME",
    "CUDAROOT",
];

/// Whether a word by itself is surely one of NVIDIA's libraries, and no folder or feature.
pub fn is_library_name(word: &str) -> bool {
    let is_ambiguous = matches!(word, "cuda" | "toolkit" | "nccl" | "nvml" | "cudnn" | "nvtx3" | "nvvm");
    !is_ambiguous && Linked::all().iter().any(|(name, _)| *name == word)
}

/// Ports `libcudart.so` and its kin at the end of a path.
pub fn port_library_file(editor: &mut Editor, path: &str) {
    let file = path.rsplit('/').next().unwrap_or(path);
    let name = file
        .strip_prefix("lib")
        .and_then(|rest| rest.split_once(".so").or(rest.split_once(".a")))
        .map(|it| it.0);
    if let Some(Linked::Ported { library, .. }) = name.and_then(|name| linked(editor, name)) {
        editor.replace(file, &format!("lib{}.so", library.unwrap_or("amdhip64")));
    }
}

/// Reports a program that is of use only with NVIDIA's GPUs.
pub fn report_tool(editor: &mut Editor, program: &str) {
    let name = program.trim_start_matches('@').rsplit('/').next().unwrap_or(program);
    if TOOLS.contains(&name) {
        let message = format!("`{name}` is NVIDIA's, and is absent or of no use on AMD machines");
        editor.report(Concern::BuildSetting, name, message);
    }
}

/// Reports a test for one of the toolkit's headers, which ends a path.
pub fn report_header(editor: &mut Editor, path: &str) {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_left = Header::find(name).is_some() && !editor.is_edited(name);
    if name.ends_with(".h") && is_left && !editor.tree.has_name(name.as_bytes()) {
        editor.report(
            Concern::BuildFile,
            name,
            format!("ROCm's include folder has no `{name}`"),
        );
    }
}

/// Looks up one of NVIDIA's libraries, and reports it if ROCm has none like it.
pub fn linked(editor: &mut Editor, name: &str) -> Option<Linked> {
    let found = Linked::find(name)?;
    if matches!(found, Linked::Missing) {
        editor.report(
            Concern::BuildFile,
            name,
            format!("ROCm has no library with the interface of `{name}`"),
        );
    }
    Some(found)
}

/// The toolkit's folder at the start of a path, such as `/usr/local/cuda-12.2`.
pub fn folder(path: &str) -> Option<&str> {
    let rest = ["/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"]
        .iter()
        .find_map(|folder| path.strip_prefix(folder))?;
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
    let rest = rest.strip_prefix("/targets/x86_64-linux").unwrap_or(rest);
    (!rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')).then(|| &path[..path.len() - rest.len()])
}

/// Gives the toolkit's folder ROCm's name, or that of the folder with its libraries, and says whether it did.
pub fn port_folder(editor: &mut Editor, folder: &str, [root, libraries]: [&str; 2]) -> bool {
    let place = editor.place(folder);
    // Debian keeps them deeper than `lib`, where a linker looks by itself.
    let is_searched = editor.text[..place.start].ends_with("-L");
    match library_folder(&editor.text[place.end..]) {
        Some(old) if is_searched => editor.replace_range(place.start..place.end + old.len(), &format!("{root}/lib")),
        Some(old) => editor.replace_range(place.start..place.end + old.len(), libraries),
        None => editor.replace(folder, root),
    }
}

/// The folder of libraries at the start of what follows the toolkit's folder. ROCm needs no stubs.
pub fn library_folder(rest: &str) -> Option<&str> {
    let is_whole = |old: &&str| {
        rest.strip_prefix(*old)
            .is_some_and(|it| !it.starts_with(|it| is_name_char(it) || it == '$'))
    };
    let plain = ["/lib64/stubs", "/lib64", "/lib/stubs", "/lib/x64", "/lib"]
        .into_iter()
        .find(is_whole);
    plain.or_else(|| computed_library_folder(rest))
}

/// The `/lib$(BITS)` or `/$(LIB_DIR)` at the start of a path, by which a build chooses `lib` or `lib64`.
fn computed_library_folder(rest: &str) -> Option<&str> {
    let after_slash = rest.strip_prefix('/')?;
    let reference = after_slash.strip_prefix("lib").unwrap_or(after_slash);
    let name = reference.strip_prefix('$')?.strip_prefix(['(', '{'])?;
    let length = name.find(|it| !is_name_char(it))?;
    let after = name[length..].strip_prefix([')', '}'])?;
    let folder = &rest[..rest.len() - after.len()];
    let is_whole = !after.starts_with(|it| is_name_char(it) || it == '$');
    (is_whole && folder.to_ascii_lowercase().contains("lib")).then_some(folder)
}
