//! The commands of `docs/walkthrough.md` pass, and print what it shows.

use crate::compilers::{nvcc, sdks, shell};
use crate::sandbox::{Sandbox, repository, tree};

#[test]
#[ignore = "needs ROCm, LLVM, nvcc, git and pre-commit"]
fn the_walkthrough_is_true() {
    let page = std::fs::read_to_string(repository().join("docs/walkthrough.md")).unwrap();
    let blocks = Vec::from_iter(
        page.split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|it| it.split_once('\n')),
    );
    let commands = String::from_iter(blocks.iter().filter(|it| it.0 == "sh").map(|it| it.1));
    let sandbox = Sandbox::new(&[]);
    for (name, bytes) in tree(&repository().join("examples/softmax")) {
        sandbox.write(format!("clone/examples/softmax/{name}"), bytes);
    }
    let line = format!(
        "exec 2>&1; export PRE_COMMIT_HOME=$PWD/cache GIT_{{AUTHOR,COMMITTER}}_{{NAME,EMAIL}}=a; cd clone
         {commands}
         test -z \"$(git status --porcelain)\"; hipify-ts rewrite --check .
         HIPCC=\"$TOOLS/wave-run/wave_run.py --sdk $SDK --lanes 64\" make -B USE_HIP=1; ./softmax; rm -rf .git softmax"
    );
    let printed = shell(&sandbox, &sdks()[0], &line)
        .exits(0)
        .says("16 of 16 rows sum to 1")
        .text();
    let shown = blocks.iter().filter(|it| it.0 != "sh").flat_map(|it| it.1.lines());
    for line in shown.filter(|it| *it != "...") {
        assert!(printed.lines().any(|it| it == line), "no {line:?} in:\n{printed}");
    }
    let files = sandbox.tree().into_iter();
    let ported = files.filter_map(|(path, bytes)| Some((path.strip_prefix("softmax/")?.to_owned(), bytes)));
    nvcc(&ported.collect(), "-std=c++17 -arch=sm_80 -c main.cu");
}
