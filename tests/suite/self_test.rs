//! `self-test`, with the simulator in the place of a compiler and a GPU.

use crate::compilers::{Layout, sdks, shell};
use crate::sandbox::{Sandbox, repository, tree};

#[test]
fn it_has_every_program_of_the_simulators() {
    let help = Sandbox::new(&[]).run("self-test --help").exits(0).text();
    let listed = help
        .split_once("[possible values:")
        .unwrap()
        .1
        .split_once(']')
        .unwrap()
        .0;
    let files = tree(&repository().join("tests/simulated"));
    let programs = files.keys().filter_map(|name| name.strip_suffix(".cu"));
    assert_eq!(
        Vec::from_iter(listed.split(',').map(str::trim)),
        Vec::from_iter(programs)
    );
}

#[test]
#[ignore = "needs ROCm and LLVM"]
fn it_prints_a_row_for_each_program_and_fails_if_one_does() {
    // This compiler refuses one program, and turns an expectation of another around.
    let faulty = "#!/bin/sh
        case \"$*\" in
        *braces.cu*) echo 'braces.cu:1:1: error: a | b' >&2; exit 1 ;;
        *capability.cu*) sed -i 's/(__VA_ARGS__)/!&/' expect.cuh ;;
        esac
        exec $TOOLS/wave-run/wave_run.py --sdk $SDK --lanes 64 \"$@\"";
    let sandbox = Sandbox::new(&[("faulty", faulty)]);
    let simulated = "HIPCC=\"$TOOLS/wave-run/wave_run.py --sdk $SDK --lanes 64\" hipify-ts self-test warp";
    shell(&sandbox, &sdks()[0], simulated)
        .exits(0)
        .says("64 lanes")
        .says("| warp | passes | `0 of ")
        .says("1 of 1 program passed");
    shell(
        &sandbox,
        &sdks()[0],
        "chmod +x faulty; HIPCC=$PWD/faulty hipify-ts self-test braces capability",
    )
    .exits(1)
    .says("| braces | **doesn't build** | `braces.cu:1:1: error: a \\| b` |")
    .says("| capability | **fails** | `capability 800` `thread 0 fails line")
    .says("0 of 2 programs passed");
}

#[test]
#[ignore = "needs ROCm"]
fn with_no_gpu_it_says_so() {
    let ran = Layout::Opt.run(&Sandbox::new(&[]), "HIP_VISIBLE_DEVICES=-1 hipify-ts self-test");
    assert_eq!(
        ran.exits(2).says("no AMD GPU was found, so nothing was tested").text(),
        ""
    );
}
