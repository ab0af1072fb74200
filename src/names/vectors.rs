//! The names of CUDA's vector types, which HIP keeps.

macro_rules! names {
    ($($scalar:literal)*) => { &[$(
        concat!($scalar, 1), concat!($scalar, 2), concat!($scalar, 3), concat!($scalar, 4),
        concat!("make_", $scalar, 1), concat!("make_", $scalar, 2),
        concat!("make_", $scalar, 3), concat!("make_", $scalar, 4),
    )*] };
}

/// Each type, and the function that makes one.
pub const VECTOR_WORDS: &[&str] =
    names!("char" "uchar" "short" "ushort" "int" "uint" "long" "ulong" "longlong" "ulonglong" "float" "double");

/// The number of elements, if this is the name of a vector type.
pub fn vector_size(name: &str) -> Option<usize> {
    // CUDA 13 names the alignment of the widest.
    let name = name.strip_suffix("_16a").or(name.strip_suffix("_32a")).unwrap_or(name);
    let count = match name {
        "cuComplex" | "cuFloatComplex" | "cuDoubleComplex" | "cufftComplex" | "cufftDoubleComplex" => return Some(2),
        "hipComplex" | "hipFloatComplex" | "hipDoubleComplex" | "hipfftComplex" | "hipfftDoubleComplex" => {
            return Some(2);
        }
        _ => name.bytes().last().filter(|digit| (b'1'..=b'4').contains(digit))? - b'0',
    };
    let scalar = &name[..name.len() - 1];
    let is_integer = matches!(
        scalar.strip_prefix('u').unwrap_or(scalar),
        "char" | "short" | "int" | "long" | "longlong"
    );
    (is_integer || matches!(scalar, "float" | "double")).then_some(usize::from(count))
}
