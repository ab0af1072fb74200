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
    /// Whether they have the toolkit's names too, and not just PyTorch's own.
    pub is_whole: bool,
    torch: Pairs,
    special: Pairs,
    caffe2: Pairs,
    /// `std::` maths calls, which change only in `.cu` and `.cuh` files.
    pub maths: Pairs,
    none: Pairs,
}

impl Tables {
    pub fn new(generation: Generation, is_whole: bool) -> Self {
        let [mut torch, mut special, mut caffe2, mut maths, none] = std::array::from_fn(|_| Pairs::default());
        let mut overrides = Vec::new();
        let all = rows::<5>(include_str!("../../data/torch.tsv"));
        for [cuda, hip, releases @ ..] in all.filter(|[cuda, hip, ..]| is_whole || is_torchs_own(cuda, hip)) {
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
            is_whole,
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

/// Whether a pair is about PyTorch, and not about the toolkit or Caffe2.
fn is_torchs_own(cuda: &str, hip: &str) -> bool {
    let starts = ["ATen/", "C10_", "c10", "cuda::", "gloo"];
    let is_class = cuda
        .strip_prefix("CUDA")
        .is_some_and(|rest| rest.contains(char::is_lowercase));
    starts.iter().any(|start| cuda.starts_with(start)) || is_class || cuda == "USE_CUDA" || hip.contains("Masquerading")
}

/// Whether an include is of one of PyTorch's headers.
pub fn is_header(path: &str) -> bool {
    ["ATen/", "THC/", "THH/", "c10/", "torch/"]
        .iter()
        .any(|start| path.starts_with(start))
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
        let tables = Tables::new(generation, true);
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
