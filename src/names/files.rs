//! What the names of files and folders say, and their HIP names.

use std::ops::Range;

/// Suffixes of documents, data, programs, backups and other languages.
const NO_SOURCE: &str = "a adoc am ac bak bat bazel bib bin bmp bzl bz2 cfg class cmake cmd conf cs csh css csv cubin d \
    dat diff dll doc docx dox dylib el err exe f f03 f90 fatbin gif glsl go gradle groovy gz hs hsaco htm html ico ini ipynb \
    jar java jl jpeg jpg js json jsx kt lib lock log lua m map markdown md mk nix npy o obj org orig out patch pc pdb \
    pdf php pl pm png prehip props ps1 ptx pxd py pyc pyi pyx r rb rej res rs rst rtf s sass sbatch scala sh sln slurm so sql stderr stdout svg swift \
    swp tar tex tgz toml ts tsv tsx txt vcproj vcxproj whl xml xz yaml yml zip zsh";

/// Whether a file's name, in lower case, shows that it is no C++. A template or a version may follow the suffix.
pub fn says_no_source(name: &str) -> bool {
    let is_addition =
        |part: &&str| matches!(*part, "in" | "template") || part.bytes().all(|byte| byte.is_ascii_digit());
    let last = name.rsplit('.').find(|part| !is_addition(part)).unwrap_or_default();
    name.ends_with('~')
        || name.starts_with("makefile.")
        || NO_SOURCE
            .split(' ')
            .any(|suffix| suffix == last && name.contains(&format!(".{last}")))
}

/// `cuda` and `CUDA` become `hip` and `HIP` as whole words, and the suffix `.cu` becomes `.hip`.
///
/// A word ends at anything but a letter, and where the case changes: `CUDAStream.h` has the word,
/// and `barracuda` and `cudart` don't.
pub fn hip_name(name: &[u8]) -> Vec<u8> {
    let mut result = name.to_vec();
    for (range, new) in hip_edits(name).into_iter().rev() {
        result.splice(range, new.bytes());
    }
    result
}

/// The pieces of a name that [`hip_name`] changes, with what they become.
pub fn hip_edits(name: &[u8]) -> Vec<(Range<usize>, &'static str)> {
    let edit_at = |at: usize| {
        let (before, rest) = (name[..at].last(), &name[at..]);
        let is = |byte: Option<&u8>, test: fn(&u8) -> bool| byte.is_some_and(test);
        if rest.starts_with(b"cuda") {
            let is_word = !is(before, u8::is_ascii_alphabetic) && !is(rest.get(4), u8::is_ascii_lowercase);
            is_word.then_some((at..at + 4, "hip"))
        } else if rest.starts_with(b"CUDA") {
            let starts_word = is(rest.get(4), u8::is_ascii_uppercase) && is(rest.get(5), u8::is_ascii_lowercase);
            let is_word =
                !is(before, u8::is_ascii_uppercase) && (starts_word || !is(rest.get(4), u8::is_ascii_alphabetic));
            is_word.then_some((at..at + 4, "HIP"))
        } else {
            (rest.eq_ignore_ascii_case(b".cu") && at > 0).then_some((at..name.len(), ".hip"))
        }
    };
    (0..name.len()).filter_map(edit_at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_change() {
        let names = [
            "x_cuda.cu",
            "cuda",
            "CUDAStream.h",
            "cudaUtils.cuh",
            "myCUDA.CU",
            "barracuda",
            "cudart.h",
            "CUDART",
            "a.cu.txt",
        ];
        let renamed = names.map(|name| String::from_utf8(hip_name(name.as_bytes())).unwrap());
        assert_eq!(
            renamed,
            [
                "x_hip.hip",
                "hip",
                "HIPStream.h",
                "hipUtils.cuh",
                "myHIP.hip",
                "barracuda",
                "cudart.h",
                "CUDART",
                "a.cu.txt"
            ]
        );
    }
}
