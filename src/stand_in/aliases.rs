//! Decides how each name gets its AMD meaning, so that no alias reaches a token that is not the toolkit's.
//!
//! A macro serves every kind of use, but reaches every token of its name. A declaration keeps to the scope that
//! NVIDIA's has, but serves only plain uses. What neither can serve is refused, and the source gets a mark there.

use std::collections::BTreeSet;

use super::Demand;
use crate::engine::{Alias, Role, Usage};
use crate::names::{Library, Name, NameKind, Outside};

#[derive(Clone, Copy)]
pub(super) enum Form {
    Macro,
    /// A macro that is defined where HIP's is.
    Conditional,
    /// A macro for kernels, which is out of force in ROCm's headers.
    Suspended,
    Declaration(&'static Name),
}

pub(super) struct Definition<'a> {
    pub cuda: &'a str,
    pub hip: &'a str,
    pub form: Form,
}

/// The C++ library has variables of these names.
const NEVER_MACROS: &[&str] = &["__all", "__any"];

impl Demand {
    /// The aliases that the project can't have.
    pub fn refused(&self) -> BTreeSet<Alias> {
        self.decide().1.into_iter().cloned().collect()
    }

    /// Sorted by CUDA's name.
    pub(super) fn definitions(&self) -> Vec<Definition<'_>> {
        self.decide().0
    }

    fn decide(&self) -> (Vec<Definition<'_>>, Vec<&Alias>) {
        let all: Vec<_> = self.aliases.iter().collect();
        let (mut definitions, mut refused) = (Vec::new(), Vec::new());
        let is_foreign = |uses: &&[&Alias]| uses.iter().all(|it| it.usage != Usage::Defined);
        for uses in all.chunk_by(|a, b| a.cuda == b.cuda).filter(is_foreign) {
            let (corrections, uses): (Vec<&Alias>, Vec<_>) = uses.iter().partition(|it| it.role == Role::Correction);
            let is_usual = |alias: &&&Alias| Name::find(&alias.cuda).is_some_and(|name| name.hip == Some(&alias.hip));
            let is_listed = |alias: &&&Alias| alias.role == Role::Listed;
            let chosen = uses
                .iter()
                .find(is_listed)
                .or(uses.iter().find(is_usual))
                .or(uses.first());
            let form = chosen.and_then(|chosen| self.form(chosen, &uses));
            let is_served = |alias: &&Alias| {
                let fits = alias.usage != Usage::Textual || !matches!(form, Some(Form::Declaration(_)));
                form.is_some() && fits && chosen.is_some_and(|chosen| chosen.hip == alias.hip)
            };
            let (served, unserved): (Vec<&Alias>, Vec<_>) = uses.iter().copied().partition(is_served);
            // A correction must reach every call, and none that means the hardware's width.
            let is_corrected = !self.means_hardware && !served.is_empty() && unserved.is_empty();
            // The one for the warp size sorts last, and corrects the capability too.
            let correction = corrections.last().filter(|_| is_corrected);
            if let Some((alias, form)) = correction.or(served.first()).zip(form) {
                definitions.push(Definition {
                    cuda: &alias.cuda,
                    hip: &alias.hip,
                    form,
                });
            }
            refused.extend(
                unserved
                    .into_iter()
                    .chain(corrections.into_iter().filter(|_| !is_corrected)),
            );
        }
        (definitions, refused)
    }

    fn form(&self, alias: &Alias, uses: &[&Alias]) -> Option<Form> {
        let is_stray = self.strays.contains(&alias.cuda);
        let has = |usage| uses.iter().any(|it| it.usage == usage);
        let (is_tested, is_spelled) = (has(Usage::Tested), has(Usage::Spelled) && !has(Usage::Textual));
        let name = Name::find(&alias.cuda).filter(|name| name.hip == Some(&alias.hip));
        match (alias.role, name) {
            (Role::Listed, _) => Some(Form::Macro),
            (Role::Lanes, _) => (!is_stray && !self.may_be_in_library(&alias.cuda)).then_some(Form::Suspended),
            (_, Some(name)) if is_everyday(name) => Some(Form::Declaration(name)),
            // NVIDIA's own macro reaches the same tokens.
            (_, Some(name)) if name.kind == NameKind::Macro && (is_stray || is_tested) => Some(Form::Conditional),
            (_, Some(name)) if is_stray || is_tested || is_spelled => Some(Form::Declaration(name)),
            _ => (!is_stray).then_some(Form::Macro),
        }
    }

    /// Whether a word may be in a header that was not read, and that can't be kept from its alias.
    fn may_be_in_library(&self, word: &str) -> bool {
        match word.starts_with("__") {
            true => self.outside_on_gpu == Outside::Anything || NEVER_MACROS.contains(&word),
            false => self.outside > Outside::Harmless,
        }
    }
}

/// Other libraries have a `MAJOR_VERSION` too, and conditions must go on seeing no `CUDA_VERSION`.
fn is_everyday(name: &Name) -> bool {
    name.library == Library::Property || name.hip == Some("HIP_VERSION")
}
