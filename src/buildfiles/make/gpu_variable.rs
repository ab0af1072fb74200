//! A Makefile may keep NVIDIA's architecture in a `GPU_ARCH` of its own, which `make GPU_ARCH=gfx942` would override.

use super::lines::{Kind, Line};
use crate::buildfiles::editor::Editor;

/// The included file defines it, so it is empty in a build for NVIDIA.
const KEEPER: &str = "$(HIP_COMPAT_OWN_GPU_ARCH)";

/// Where the line belongs that keeps it, if one is needed.
pub fn place(editor: &Editor, lines: &[Line]) -> Option<usize> {
    let is_own = |line: &Line| {
        let is_for_target = line.text.split("GPU_ARCH").next().is_some_and(|it| it.contains(':'));
        line.kind == Kind::Assignment("GPU_ARCH")
            && !is_for_target
            && line
                .words()
                .any(|word| !word.contains("gfx") && !editor.is_edited(word))
    };
    // Before every condition, since one may ask whether it is set.
    let first = lines.iter().find(|line| line.text.contains("GPU_ARCH"))?;
    let is_needed = lines.iter().any(is_own) && !editor.text.contains(KEEPER);
    (is_needed && matches!(first.kind, Kind::Assignment(_) | Kind::Condition)).then(|| editor.place(first.text).start)
}

/// This must follow the insertion of the include, which may have the same place.
pub fn keep(editor: &mut Editor, place: Option<usize>) {
    place.into_iter().for_each(|it| editor.add_before(it, KEEPER));
}
