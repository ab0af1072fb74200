//! The size of a port, on one screen.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{View, plural};
use crate::project::Plan;

const MOST_FILES: usize = 5;

pub fn statistics(out: &mut dyn Write, view: &View, plan: &Plan) -> io::Result<()> {
    let changed = plan.edited_files();
    let edits = plural(plan.counts.values().sum(), "edit");
    writeln!(
        out,
        "{} read; rewrite makes {edits} in {changed}, and leaves {}{}",
        plural(plan.files.len(), "file"),
        plural(plan.findings.len(), "finding"),
        super::text::known(plan)
    )?;

    if plan.is_without_cuda() {
        writeln!(out, "No CUDA was read, so nothing was checked.")?;
    }

    let (mut by_concern, mut by_file) = (BTreeMap::new(), BTreeMap::new());
    for finding in &plan.findings {
        *by_concern
            .entry(format!("{}[{}]", finding.severity, finding.concern.name()))
            .or_default() += 1;
        *by_file.entry(view.shown(&finding.path)).or_default() += 1;
    }
    let by_topic = plan
        .counts
        .iter()
        .map(|(topic, &count)| (topic.title().to_owned(), count))
        .collect();
    table(out, "Edits", by_topic, 2, usize::MAX)?;
    table(out, "Left, by kind", by_concern, 2, usize::MAX)?;
    table(out, "Files with the most left", by_file, 1, MOST_FILES)
}

fn table(
    out: &mut dyn Write,
    title: &str,
    counts: BTreeMap<String, usize>,
    columns: usize,
    most: usize,
) -> io::Result<()> {
    let mut rows: Vec<_> = counts.into_iter().collect();
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    rows.truncate(most);
    if !rows.is_empty() {
        writeln!(out, "\n{title}")?;
    }
    rows.chunks(columns).try_for_each(|line| {
        writeln!(
            out,
            "{}",
            line.iter()
                .map(|(name, count)| format!("{count:>7}  {name:<30}"))
                .collect::<String>()
                .trim_end()
        )
    })
}
