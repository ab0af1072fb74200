//! What a whole project asks of `hip_compat/`.

use std::collections::{BTreeMap, BTreeSet};

use crate::buildfiles::Usage;
use crate::config::Capability;
use crate::engine::{self, Alias, Draft, Role};
use crate::names::compat::Parts;
use crate::names::{Header, Name, Outside};
use crate::translate::marks::TAGS_HEADER;

#[derive(Default)]
pub struct Demand {
    pub(super) aliases: BTreeSet<Alias>,
    /// The words of which some token takes no alias, so that no macro may have their name.
    pub(super) strays: BTreeSet<String>,
    /// Each toolkit path with the header to include in its place, which may have the same path.
    pub(super) headers: BTreeMap<String, String>,
    pub(super) supplements: BTreeSet<&'static str>,
    pub parts: Parts,
    /// ROCm's headers that NVIDIA's would have brought to a kernel's compiler, and to a host's.
    pub(super) brought_on_gpu: BTreeSet<&'static str>,
    pub(super) brought_on_host: BTreeSet<&'static str>,
    pub(super) means_hardware: bool,
    /// The worst of the headers that were not read: of those beside kernels, and of all.
    pub(super) outside_on_gpu: Outside,
    pub(super) outside: Outside,
    pub marks: BTreeSet<String>,
    /// The project's own macros for AMD builds, without which it would take NVIDIA's side.
    pub switches: BTreeSet<String>,
    /// The host sources that only the HIP compiler takes, from the generated folder.
    pub hip_sources: BTreeSet<String>,
    pub capability: Capability,
    pub needs_cxx17: bool,
    pub builds: Usage,
}

impl Demand {
    /// `words` are the watched ones in a file, and `requested` the parts that it records.
    pub fn add_file<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        requested: &Parts,
        draft: Option<&Draft>,
        is_gpu: bool,
    ) {
        let wants = draft.and_then(|draft| draft.wants.as_deref());
        for word in words.filter(|&word| wants.is_none_or(|wants| !wants.covered.contains(word))) {
            if !self.strays.contains(word) {
                self.strays.insert(word.to_owned());
            }
        }
        self.parts.extend(requested);
        let Some((draft, wants)) = draft.zip(wants) else { return };
        self.aliases.extend(wants.aliases.iter().cloned());
        self.headers.extend(wants.headers.clone());
        self.supplements.extend(&wants.supplements);
        self.parts.extend(&draft.parts);
        self.means_hardware |= wants.means_hardware;
        (if is_gpu {
            &mut self.brought_on_gpu
        } else {
            &mut self.brought_on_host
        })
        .extend(&draft.headers);
    }

    /// Notes an include that leads to no file of the project.
    pub fn add_outside_header(&mut self, path: &str, is_gpu: bool) {
        let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', '"', '>']);
        // ROCm has these under the same paths, and they bring the runtime's names along.
        if path.starts_with("thrust/") && Header::find(path).is_none() && path.split('/').all(is_plain) {
            self.headers.insert(path.to_owned(), path.to_owned());
        }
        self.outside = self.outside.max(outside_header(path));
        if is_gpu {
            self.outside_on_gpu = self.outside_on_gpu.max(outside_header(path));
        }
    }

    pub fn add_builds(&mut self, builds: Usage) {
        let alias = |name: &Name| Some(Alias::new(name.cuda, name.hip?, Role::Api, engine::Usage::Plain));
        self.aliases
            .extend(builds.probed.iter().filter_map(|name| alias(Name::find(name)?)));
        self.builds = builds;
    }

    /// Whether nothing in the project is CUDA's.
    pub fn is_empty(&self) -> bool {
        self.aliases.is_empty() && self.headers.is_empty() && self.parts.is_empty()
    }
}

/// What a header that is no file of the project may do with an alias. The toolkit's have stand-ins that keep it from them.
pub fn outside_header(path: &str) -> Outside {
    let has_stand_in = path.starts_with("thrust/") || Header::find(path).is_some() || path == TAGS_HEADER;
    if has_stand_in {
        Outside::Harmless
    } else {
        Outside::of(path)
    }
}
