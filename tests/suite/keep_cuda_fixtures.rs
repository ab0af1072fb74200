//! Every fixture under `--keep-cuda`: the promises, and what each vendor's compiler makes of the result.

use crate::compilers::{Precompiled, nvidia_code, sdks, shell};
use crate::fixtures::{self, Fixture, messages};
use crate::sandbox::{Sandbox, Tree, prose, repository};

/// Those whose settings go with `keep-cuda`.
fn all() -> Vec<Fixture> {
    let is_one_way = |settings: &Vec<u8>| {
        let text = String::from_utf8_lossy(settings);
        ["profile", "ggl", "rename", "output-directory"]
            .iter()
            .any(|word| text.contains(word))
    };
    let mut all = fixtures::chosen(&["core", "meaning", "findings", "rules", "keep-cuda"]);
    all.retain(|fixture| !fixture.files.get("hipify.toml").is_some_and(is_one_way));
    all
}

fn ported(files: &Tree) -> Sandbox {
    let sandbox = Sandbox::with_tree(files);
    sandbox.rewrite("--keep-cuda");
    sandbox
}

/// Runs a check on every fixture, on all cores, and lists what it finds.
fn assert_no_faults(fixtures: Vec<Fixture>, faults: impl Fn(&Fixture) -> Vec<String> + Sync) {
    use rayon::prelude::*;
    let named =
        |fixture: &Fixture| Vec::from_iter(faults(fixture).iter().map(|it| format!("{}: {it}\n", fixture.name)));
    let found: String = fixtures.par_iter().flat_map(named).collect();
    assert!(found.is_empty(), "{found}");
}

#[test]
fn the_promises_hold() {
    assert_no_faults(all(), |Fixture { files, .. }| {
        let (before, after) = (Sandbox::with_tree(files), ported(files));
        let written = after.tree();
        let is_source = |path: &str| [".cu", ".cuh", ".cpp", ".h", ".c"].iter().any(|it| path.ends_with(it));
        let faults = [
            (
                files
                    .iter()
                    .any(|(path, old)| is_source(path) && prose(old) != prose(&written[path])),
                "a string or comment changed",
            ),
            (
                messages(&before, "--keep-cuda") != messages(&after, "--keep-cuda"),
                "the findings differ afterwards",
            ),
            (
                after.run("rewrite --keep-cuda --check").code != 0,
                "a second run changes it",
            ),
        ];
        faults
            .iter()
            .filter(|fault| fault.0)
            .map(|fault| fault.1.to_owned())
            .collect()
    });
}

/// One snapshot has every edit that a source of the rules' fixtures still gets, so that none goes unread.
#[test]
fn sources_are_edited_only_where_no_alias_serves() {
    let mut fixtures = all();
    fixtures.retain(|fixture| fixture.group == "rules");
    fixtures.sort_by(|a, b| a.name.cmp(&b.name));
    let mut snapshot = String::new();
    for Fixture { name, files, .. } in fixtures {
        let diff = Sandbox::with_tree(&files).rewrite("--keep-cuda --dry-run").text();
        let own = diff.lines().take_while(|line| !line.contains("hip_compat/"));
        let added: Vec<_> = own
            .filter(|line| line.starts_with('+') && !line.starts_with("+++"))
            .collect();
        if !added.is_empty() {
            snapshot += &format!("== {name}\n{}\n", added.join("\n"));
        }
    }
    insta::with_settings!({ snapshot_path => repository().join("snapshots/keep-cuda"), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("edits-of-the-rules", snapshot);
    });
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_gives_the_same_code_before_and_after() {
    let compared = std::sync::atomic::AtomicUsize::new(0);
    assert_no_faults(all(), |Fixture { group, files, .. }| {
        let after = ported(files);
        let written = after.tree();
        if group != "keep-cuda" && files.iter().all(|(path, old)| written[path] == *old) {
            return Vec::new();
        }
        // NVIDIA's builds must not need it.
        std::fs::remove_dir_all(after.path("hip_compat")).ok();
        let before = Sandbox::with_tree(files);
        let differs = |source: &&String| {
            let old = nvidia_code(&before, source);
            compared.fetch_add(usize::from(old.is_some()), std::sync::atomic::Ordering::Relaxed);
            match old {
                Some(_) => old != nvidia_code(&after, source),
                None => group == "keep-cuda",
            }
        };
        let sources = files
            .keys()
            .filter(|path| path.ends_with(".cu") || path.ends_with(".c"));
        sources.filter(differs).cloned().collect()
    });
    assert!(compared.into_inner() > 40);
}

#[test]
#[ignore = "needs ROCm"]
fn what_has_no_error_finding_compiles_for_amd() {
    let sdks = Vec::from_iter(
        sdks()
            .into_iter()
            .map(|sdk| Precompiled::new(sdk, "-fgpu-defer-diag -fgnu-keywords")),
    );
    assert_no_faults(all(), |Fixture { group, files, .. }| {
        let sandbox = ported(files);
        let findings = messages(&sandbox, "--keep-cuda").concat();
        let is_left = ["error[", "unsure", "needs-rocm-7"]
            .iter()
            .any(|it| findings.contains(it));
        let is_compiled = |path: &&String| match group.as_str() {
            "keep-cuda" => [".cu", ".cpp", ".c"].iter().any(|suffix| path.ends_with(suffix)),
            _ => ["main.cu", "changes.cu", "noise.c"].contains(&path.as_str()) && !is_left && group != "findings",
        };
        // The header that a pair in the settings names.
        sandbox.write("system/vendor/hip_math.h", "");
        let mut faults = Vec::new();
        for source in files
            .keys()
            .filter(is_compiled)
            .filter(|_| sandbox.path("hip_compat").exists())
        {
            let compiler = match source.rsplit('.').next() {
                Some("c") => "with-rocm cc -Werror=implicit",
                Some("cpp") => &format!("with-rocm c++ -fsyntax-only {source}; GPU_ARCH=gfx90a hip_compat/bin/nvcc"),
                _ => "nvcc -std=c++17",
            };
            // The other groups meet each ROCm after their one-way port.
            for precompiled in &sdks[..if group == "keep-cuda" { sdks.len() } else { 1 }] {
                let line = format!("GPU_ARCH=gfx90a hip_compat/bin/{compiler} -Isystem -fsyntax-only {source}");
                let ran = match source.ends_with(".cu") {
                    true => precompiled.shell(&sandbox, &line),
                    false => shell(&sandbox, &precompiled.sdk, &line),
                };
                // Some fixtures declare names that NVIDIA's macros reach too.
                let is_cuda = || group == "keep-cuda" || nvidia_code(&Sandbox::with_tree(files), source).is_some();
                faults.extend((ran.code != 0 && is_cuda()).then_some(ran.stderr));
            }
        }
        faults
    });
}
