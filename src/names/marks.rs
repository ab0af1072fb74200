//! The words that a `--keep-cuda` port writes where no alias is safe. The source defines each for NVIDIA's builds,
//! and `hip_compat/` for AMD's, which it can do from the spelling alone.

use super::Name;
use super::compat::Helper;

const PREFIX: &str = "hipify_";
const JOINT: &str = "_as_";
/// With a label's name after it, a number that no enumerator has.
pub const UNUSED_LABEL: &str = "HIPIFY_UNUSED_";

/// Whether a word is spelled as the marks and the compatibility header's own names are.
pub fn is_mark(word: &str) -> bool {
    word.starts_with(PREFIX) || word.starts_with("HIPIFY_")
}

/// The mark that is one name for NVIDIA, and another for AMD.
pub fn mark(cuda: &str, hip: &str) -> String {
    // Some helpers serve two of CUDA's names, and a mark must go back to one.
    let last_served = Helper::all().iter().rfind(|helper| helper.new_name == Some(hip));
    if is_mark(hip) && last_served.is_none_or(|helper| helper.cuda == cuda) {
        hip.to_owned()
    } else if Name::find(cuda).is_some_and(|name| name.hip == Some(hip)) {
        format!("{PREFIX}{cuda}")
    } else {
        joined(cuda, hip)
    }
}

/// The mark that spells out both names.
pub fn joined(cuda: &str, hip: &str) -> String {
    format!("{PREFIX}{cuda}{JOINT}{hip}")
}

/// What a mark is for AMD, unless it is one of the compatibility header's own names.
pub fn meaning(mark: &str) -> Option<&str> {
    let rest = mark.strip_prefix(PREFIX)?;
    match Name::find(rest) {
        Some(name) => name.hip,
        None => Some(rest.rsplit_once(JOINT)?.1),
    }
}

#[test]
fn a_mark_says_what_it_means() {
    let pairs = [
        ("cudaFree", "hipFree", "hipify_cudaFree"),
        ("__float_as_int", "__float_as_int", "hipify___float_as_int"),
        ("cub", "hipcub", "hipify_cub_as_hipcub"),
        ("warpSize", "HIPIFY_WARP_SIZE", "HIPIFY_WARP_SIZE"),
        (
            "cuProfilerStop",
            "hipify_profiler_stop",
            "hipify_cuProfilerStop_as_hipify_profiler_stop",
        ),
    ];
    for (cuda, hip, expected) in pairs {
        assert_eq!(mark(cuda, hip), expected);
        assert_eq!(meaning(expected).unwrap_or(expected), hip);
    }
}
