//! The name pairs of PyTorch's hipify, from `data/torch.tsv`.

use super::{Pairs, rows};

/// The releases whose tables differ. The first two are both hipify version 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// Up to PyTorch 2.1, where cuBLAS becomes rocBLAS.
    RocBlas,
    Masquerading,
    Version2,
}

/// The kinds of file that version 1 tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Files {
    Torch,
    Sparse,
    /// Linear algebra files, which take the sparse files' table from PyTorch 2.2 on.
    Linalg,
    Caffe2,
    /// Third-party files, in which only the hcc compiler's names change.
    ThirdParty,
}

#[derive(Debug)]
pub struct Tables {
    pub generation: Generation,
    torch: Pairs,
    special: Pairs,
    caffe2: Pairs,
    /// `std::` maths calls, which change only in `.cu` and `.cuh` files.
    pub maths: Pairs,
    none: Pairs,
}

impl Tables {
    pub fn new(generation: Generation) -> Self {
        let [mut torch, mut special, mut caffe2, mut maths, none] = std::array::from_fn(|_| Pairs::default());
        let mut overrides = Vec::new();
        for [cuda, hip, releases @ ..] in rows::<5>(include_str!("../../data/torch.tsv")) {
            for letter in releases[generation as usize].bytes() {
                match letter {
                    b'p' => [&mut torch, &mut special]
                        .into_iter()
                        .for_each(|pairs| pairs.insert(cuda, hip)),
                    b's' => overrides.push((cuda, hip)),
                    b'c' => caffe2.insert(cuda, hip),
                    b'm' => maths.insert(cuda, hip),
                    _ => {}
                }
            }
        }
        overrides.into_iter().for_each(|(cuda, hip)| special.insert(cuda, hip));
        Self {
            generation,
            torch,
            special,
            caffe2,
            maths,
            none,
        }
    }

    pub fn of(&self, files: Files) -> &Pairs {
        match files {
            Files::Torch => &self.torch,
            Files::Linalg if self.generation == Generation::RocBlas => &self.torch,
            Files::Sparse | Files::Linalg => &self.special,
            Files::Caffe2 => &self.caffe2,
            Files::ThirdParty => &self.none,
        }
    }
}

/// One of the path lists of PyTorch's `build_amd.py`, from `data/torch_paths.tsv`.
pub fn paths(list: &str) -> impl Iterator<Item = &'static str> {
    rows(include_str!("../../data/torch_paths.tsv"))
        .filter(move |[name, _]| *name == list)
        .map(|[_, path]| path)
}

/// A path as PyTorch's hipify spells it, wherever in a name the words stand.
pub fn hip_words(text: &str) -> String {
    text.replace("cuda", "hip").replace("CUDA", "HIP").replace("THC", "THH")
}

/// The new name of a file, with `.cu` as `.hip`.
pub fn hip_file_name(name: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, "cu")) => format!("{}.hip", hip_words(stem)),
        Some((stem, suffix)) => format!("{}.{suffix}", hip_words(stem)),
        None => hip_words(name),
    }
}

#[test]
fn no_target_changes_again() {
    let mut changed = Vec::new();
    for generation in [Generation::RocBlas, Generation::Masquerading, Generation::Version2] {
        let tables = Tables::new(generation);
        for [cuda, ..] in rows::<5>(include_str!("../../data/torch.tsv")) {
            for pairs in [Files::Torch, Files::Sparse].map(|files| tables.of(files)) {
                let once = pairs.replace_words(cuda);
                changed.extend(
                    Some(pairs.replace_words(&once))
                        .filter(|twice| *twice != once)
                        .map(|twice| (cuda, twice)),
                );
            }
        }
    }
    assert_eq!(changed, []);
}
