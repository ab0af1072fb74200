//! PyTorch's names and headers.

use super::entry::entry;
use super::pages::rules_about;
use crate::names::torch::{self, Files, Generation, Tables};
use crate::rules::torch_copy_of;

const RELEASES: [(Generation, &str); 2] = [
    (Generation::Version2, "Hipify 2"),
    (Generation::Masquerading, "Hipify 1"),
];

pub fn explain(topic: &str) -> Option<String> {
    let name = topic.trim_matches(['<', '>', '"']).trim_end_matches("()");
    let ported = RELEASES.map(|(generation, label)| {
        let tables = Tables::new(generation, false);
        let new = |name: &str| tables.of(Files::Torch).replace_words(name);
        // The tables have some names only with their namespace.
        let spellings = [name.to_owned(), format!("cuda::{name}")];
        let changed = spellings.iter().find(|it| new(it) != **it).map(|it| new(it));
        let copy = torch::is_header(name)
            .then(|| torch_copy_of(changed.as_deref().unwrap_or(name)))
            .flatten();
        (label, copy.or(changed))
    });
    let starts = ["at::", "c10::", "torch::", "AT_", "C10_", "TORCH_"];
    let is_torchs = torch::is_header(name) || starts.iter().any(|start| name.starts_with(start));
    let may_be_torchs = is_torchs || !name.contains("::");
    let rules = rules_about(name.rsplit("::").next()?, |rule| may_be_torchs && rule == "torch-warp");
    let facts: Vec<_> = if ported.iter().any(|(_, new)| new.is_some()) {
        let which = "`hipify-ts run` follows the version in torch/utils/hipify/version.py: 1 in PyTorch 2.6, 2 in 2.16";
        let spelled = ported.map(|(label, new)| (label, new.unwrap_or("the same".to_owned())));
        spelled
            .into_iter()
            .chain([("Note", which.to_owned())])
            .chain(rules)
            .collect()
    } else if name.starts_with("THC/") {
        let copy = "its copy in THH/, if the include folders have one; current releases have removed it";
        vec![("HIP name", copy.to_owned())]
    } else if rules.is_empty() && is_torchs {
        vec![(
            "HIP name",
            "PyTorch's tables have no other name for it, so it stays".to_owned(),
        )]
    } else {
        rules
    };
    (!facts.is_empty()).then(|| entry(&format!("{name} (PyTorch)"), facts))
}
