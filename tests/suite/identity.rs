//! A file that is rewritten is still the same file to its users, and its original can be kept.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use crate::sandbox::{FREE, FREED, Sandbox};

/// Linux's stored form of `user::rw- user:1234:rw- group::--- mask::rw- other::---`.
fn acl() -> Vec<u8> {
    let entries = [
        (1u16, 6u16, u32::MAX),
        (2, 6, 1234),
        (4, 0, u32::MAX),
        (16, 6, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let stored =
        entries.map(|(tag, rights, id)| [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    [&2u32.to_le_bytes()[..], &stored.concat()].concat()
}

#[test]
fn group_mode_and_attributes_survive_an_edit_and_a_rename() {
    for (flags, folder, file) in [("", "cuda", "cuda/a_cuda.cpp"), ("--rename", "hip", "hip/a_hip.cpp")] {
        let sandbox = Sandbox::new(&[("cuda/a_cuda.cpp", FREE)]);
        let identity = |name: &str| {
            let (path, metadata) = (sandbox.path(name), fs::metadata(sandbox.path(name)).unwrap());
            let mut attributes: Vec<_> = xattr::list(&path)
                .unwrap()
                .map(|name| (xattr::get(&path, &name).unwrap(), name))
                .collect();
            attributes.sort();
            (metadata.uid(), metadata.gid(), metadata.mode(), attributes)
        };
        // What this user or file system can't set isn't there to be lost.
        xattr::set(sandbox.path("cuda/a_cuda.cpp"), "system.posix_acl_access", &acl()).ok();
        fs::set_permissions(sandbox.path("cuda"), Permissions::from_mode(0o750)).unwrap();
        for name in ["cuda", "cuda/a_cuda.cpp"] {
            chown(sandbox.path(name), None, Some(3000)).ok();
            xattr::set(sandbox.path(name), "user.origin", name.as_bytes()).ok();
        }
        let before = ["cuda", "cuda/a_cuda.cpp"].map(identity);
        sandbox.rewrite(flags);
        assert_eq!(sandbox.read(file), FREED);
        assert_eq!([folder, file].map(identity), before, "{flags}");
    }
}

#[test]
fn a_hard_link_is_kept_by_a_move_and_warned_of_by_an_edit() {
    let sandbox = Sandbox::new(&[("src/a.cpp", FREE), ("src/b_cuda.h", "int b;\n")]);
    fs::hard_link(sandbox.path("src/a.cpp"), sandbox.path("a.link")).unwrap();
    fs::hard_link(sandbox.path("src/b_cuda.h"), sandbox.path("b.link")).unwrap();
    sandbox
        .rewrite("--rename src")
        .says("warning: src/a.cpp: it did not keep its hard links");
    assert_eq!(fs::metadata(sandbox.path("src/b_hip.h")).unwrap().nlink(), 2);
}

#[test]
fn a_backup_holds_the_original_and_never_replaces_an_earlier_one() {
    let sandbox = Sandbox::new(&[("a.cpp", FREE), ("same.cpp", "int same;\n")]);
    sandbox.rewrite("--backup");
    sandbox.write("a.cpp", FREE.repeat(2));
    sandbox.rewrite("--backup");
    sandbox.rewrite("--backup --check");
    assert_eq!(sandbox.names(), ["a.cpp", "a.cpp.2.prehip", "a.cpp.prehip", "same.cpp"]);
    assert_eq!(
        [sandbox.read("a.cpp.prehip"), sandbox.read("a.cpp.2.prehip")],
        [FREE.to_owned(), FREE.repeat(2)]
    );
}

#[test]
fn a_renamed_files_backup_has_its_old_name_and_stays_there() {
    let sandbox = Sandbox::new(&[
        ("cuda/a_cuda.cpp", FREE),
        ("hipify.toml", "backup = true\nrename = true"),
    ]);
    sandbox.rewrite("");
    sandbox.rewrite("--check");
    assert_eq!(
        sandbox.names(),
        ["cuda/a_cuda.cpp.prehip", "hip/a_hip.cpp", "hipify.toml"]
    );
}
