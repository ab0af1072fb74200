//! Gives includes the paths that PyTorch's tables and folders have for them.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Reach, Rule};
use crate::names::torch::{Files, Generation, hip_file_name, hip_words};
use crate::rules::includes::path::{Path, respell};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("torch-include"), check)
    .list(List::Paths(|_, _| true))
    .job(Job::TorchTables)
    .reach(Reach::BothVendors);

/// The folders of PyTorch's headers that have a HIP copy.
const COPIED: &[&str] = &[
    "ATen/cuda",
    "ATen/native/cuda",
    "ATen/native/nested/cuda",
    "ATen/native/quantized/cuda",
    "ATen/native/sparse/cuda",
    "ATen/native/transformers/cuda",
    "THC/",
];

/// Whether an include may be in one of the tables. This spares most files a second reading.
pub fn may_change(path: &str) -> bool {
    [
        "cu",
        "CU",
        "THC",
        "nccl",
        "nv",
        "gpu",
        "Gpu",
        "types.h",
        "device_",
        "channel_",
        "cooperative",
        "caffe2",
        "math_",
        "texture_",
    ]
    .iter()
    .any(|sign| path.contains(sign))
}

/// Where a current PyTorch has the HIP copy of a header, if that is in another folder.
pub fn copy_of(path: &str) -> Option<String> {
    match path.rsplit_once('/')? {
        ("THC", name) => successor(name).map(str::to_owned),
        (folder, name) => is_copied(path).then(|| format!("{}/{}", hip_words(folder), hip_file_name(name))),
    }
}

fn is_copied(path: &str) -> bool {
    COPIED.iter().any(|folder| path.starts_with(folder))
}

/// What took the place of a header in `THC/`.
fn successor(name: &str) -> Option<&'static str> {
    match name {
        "THCAtomics.cuh" => Some("ATen/hip/Atomic.cuh"),
        "THCDeviceUtils.cuh" => Some("ATen/hip/DeviceUtils.cuh"),
        _ => None,
    }
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (tables, files) = (model.options.torch.as_ref()?, model.program.torch_files?);
    let is_extension = model.options.policy.maps_outside_headers;
    let old = Path::at(found.at, model).filter(|path| files != Files::ThirdParty && !(path.is_own && is_extension))?;
    let (pairs, spelled) = (tables.of(files), found.at.text());
    let spelled = match files {
        Files::Caffe2 if tables.generation != Generation::Version2 => pairs.replace_anywhere(&spelled),
        _ => pairs.replace_words(&spelled),
    };
    let path = spelled.get(1..spelled.len().checked_sub(1)?)?;
    let is_thc = path.starts_with("THC") && !path.starts_with("THCP");
    if !is_thc && !is_copied(path) {
        return Some(respell(found.at, spelled.as_bytes()));
    }
    let new = match path.rsplit_once('/') {
        Some(("THC", name)) if !model.program.thh_headers.contains(&hip_file_name(name)) => match successor(name) {
            Some(header) => header.to_owned(),
            None if !is_extension => format!("THH/{}", hip_file_name(name)),
            None => {
                let message = format!("`{path}` has no HIP copy in the include folders, and torch has removed it");
                return Some(Concern::UnsupportedHeader.at(found.at, message));
            }
        },
        Some((folder, name)) => format!("{}/{}", hip_words(folder), hip_file_name(name)),
        None if is_extension => hip_file_name(path),
        None => format!("hip/{}", hip_file_name(path)),
    };
    Some(old.change_to(&new))
}
