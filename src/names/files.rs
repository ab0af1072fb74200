//! The HIP names of files and folders.

/// `cuda` and `CUDA` become `hip` and `HIP` as whole words, and the suffix `.cu` becomes `.hip`.
///
/// A word ends at anything but a letter, and where the case changes: `CUDAStream.h` has the word,
/// and `barracuda` and `cudart` don't.
pub fn hip_name(name: &[u8]) -> Vec<u8> {
    let mut result = Vec::with_capacity(name.len());
    let mut at = 0;
    while at < name.len() {
        let (before, rest) = (name[..at].last(), &name[at..]);
        let is = |byte: Option<&u8>, test: fn(&u8) -> bool| byte.is_some_and(test);
        let new = if rest.starts_with(b"cuda") {
            (!is(before, u8::is_ascii_alphabetic) && !is(rest.get(4), u8::is_ascii_lowercase)).then_some(b"hip")
        } else if rest.starts_with(b"CUDA") {
            let starts_word = is(rest.get(4), u8::is_ascii_uppercase) && is(rest.get(5), u8::is_ascii_lowercase);
            (!is(before, u8::is_ascii_uppercase) && (starts_word || !is(rest.get(4), u8::is_ascii_alphabetic)))
                .then_some(b"HIP")
        } else {
            None
        };
        if rest.eq_ignore_ascii_case(b".cu") && at > 0 {
            result.extend(b".hip");
            break;
        }
        result.extend_from_slice(new.map_or(&rest[..1], |word| &word[..]));
        at += if new.is_some() { 4 } else { 1 };
    }
    result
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
