//! Each repair has a folder of fixtures that nvcc takes. It mends `changes.cu`, and leaves the error in any `stays.cu`.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::compilers::{Layout, nvcc, nvidia_code, sdks, shell};
use crate::fixtures::{self, Fixture};
use crate::sandbox::{Ran, Sandbox, Tree, prose, repository, tree};

const FIX: &str = "hipify-ts fix --output-format concise";

#[test]
fn each_repair_is_one_query_one_file_and_one_folder() {
    let listing = Sandbox::new(&[]).run("explain").text();
    let named = |line: &str| {
        let mut words = line.split_whitespace();
        words
            .next()
            .filter(|_| words.next() == Some("repair"))
            .map(str::to_owned)
    };
    let repairs = BTreeSet::from_iter(listing.lines().filter_map(named));
    let mut files = tree(&repository().join("src/repairs"));
    files.retain(|_, text| String::from_utf8_lossy(text).contains("pub const REPAIR:"));
    let stems = |files: Tree| {
        files
            .keys()
            .map(|it| it.split('.').next().unwrap().replace('_', "-"))
            .collect()
    };
    assert_eq!(repairs, stems(files));
    assert_eq!(repairs, stems(tree(&repository().join("queries/repairs"))));
    assert_eq!(
        repairs,
        fixtures::all(&["repairs"]).into_iter().map(|it| it.name).collect()
    );
}

/// The lines that differ, outside `hip_compat/`.
fn changes(before: &Tree, after: &Tree) -> String {
    let mut shown = String::new();
    for (path, new) in after.iter().filter(|(path, _)| !path.starts_with("hip_compat/")) {
        let old = before.get(path).map_or(&[][..], Vec::as_slice);
        // A new `#pragma` has a string of its own.
        let mut pieces = prose(new).into_iter();
        let is_kept = prose(old).iter().all(|piece| pieces.any(|it| it == *piece));
        assert!(is_kept, "a string or comment changed in {path}");
        let [old, new] = [old, new].map(|it| std::str::from_utf8(it).unwrap());
        let patch = diffy::DiffOptions::new()
            .set_context_len(0)
            .create_patch(old, new)
            .to_string();
        let lines = patch.lines().skip(2).filter(|it| !it.starts_with("@@"));
        shown.extend((old != new).then(|| format!("{path}\n")));
        shown.extend(lines.map(|it| format!("{it}\n")));
    }
    shown
}

/// Ports a fixture and mends it. Gives the tree, and what `fix` did and left.
fn fixed(Fixture { files, .. }: &Fixture, mode: &str, run: impl Fn(&Sandbox) -> Ran) -> (Sandbox, String) {
    let sandbox = Sandbox::with_tree(files);
    sandbox.rewrite(mode);
    let before = sandbox.tree();
    let ran = run(&sandbox).exits(files.contains_key("stays.cu").into());
    assert!(
        ran.text().lines().all(|it| it.starts_with("stays.cu:")),
        "{}",
        ran.text()
    );
    sandbox.rewrite(&format!("{mode} --check"));
    let shown = changes(&before, &sandbox.tree()) + &ran.text();
    (sandbox, shown)
}

fn check(fixture: &Fixture) {
    let by_name = format!(": {}, for", fixture.name);
    let (_, one_way) = fixed(fixture, "", |it| shell(it, &sdks()[0], FIX).says(&by_name));
    // The newer compiler takes some of these as they are, which the snapshot shows.
    let (kept, both) = fixed(fixture, "--keep-cuda", |it| Layout::Opt.run(it, FIX));
    let snapshot = format!("== One way, with LLVM 19\n{one_way}\n== With --keep-cuda and LLVM 22\n{both}");
    insta::with_settings!({ snapshot_path => repository().join("snapshots/repairs"), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(&*fixture.name, snapshot);
    });
    std::fs::remove_dir_all(kept.path("hip_compat")).unwrap();
    let original = Sandbox::with_tree(&fixture.files);
    for source in fixture.files.keys().filter(|it| it.ends_with(".cu")) {
        nvcc(&fixture.files, &format!("--extended-lambda -c {source}"));
        let code = nvidia_code(&original, source);
        assert!(
            code.is_some() && code == nvidia_code(&kept, source),
            "nvcc's code for {source} has changed"
        );
    }
}

#[test]
#[ignore = "needs ROCm and nvcc"]
fn each_fixture_is_mended_with_either_llvm_and_nvcc_gives_the_same_code() {
    let fails = |it: &Fixture| std::panic::catch_unwind(|| check(it)).is_err().then(|| it.name.clone());
    let failed: Vec<_> = fixtures::chosen(&["repairs"]).par_iter().filter_map(fails).collect();
    assert_eq!(failed, [""; 0], "these fixtures failed");
}
