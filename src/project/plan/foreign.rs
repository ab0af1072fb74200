//! Finds the CUDA in a project's files of other languages.

use bstr::ByteSlice;
use rayon::prelude::*;

use crate::buildfiles::{self, Other};
use crate::project::changes::Located;
use crate::project::discover::found::{File, Found};
use crate::project::kind::Kind;
use crate::project::run::locating::locate;
use crate::project::run::reading;
use crate::project::run::state::Run;
use crate::stand_in::{self, Standing};

pub fn report(run: &Run, found: &Found) -> Vec<Located> {
    let is_wanted = |file: &&File| {
        let is_foreign = file.kind == Kind::Other
            && (buildfiles::is_foreign(&file.path) || file.path.extension().is_none())
            && Other::of(&file.path).is_none();
        file.is_given
            && is_foreign
            && !run.options.matches_torch()
            && !run.is_excluded(&file.path)
            && !run.is_in_copied_library(&file.path)
    };
    let report = |file: &File| {
        let source = reading::read_source(run, &file.path).ok()?;
        if stand_in::standing(source.text()) != Standing::Users {
            return None;
        }
        // PyTorch's builder gives the kernels and flags of such a script to this tool.
        if run.options.torch.is_some() && source.text().contains_str("cpp_extension") {
            return None;
        }
        let (draft, opt_outs) = buildfiles::report_foreign(&file.path, &source)?;
        Some(locate(run, &file.path, &source, &opt_outs, draft.findings))
    };
    found
        .files
        .par_iter()
        .filter(is_wanted)
        .filter_map(report)
        .flatten()
        .collect()
}
