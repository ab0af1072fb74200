//! What `check` says of an extension's `setup.py`.

use crate::sandbox::Sandbox;

/// Each finding's line and rule must be the ones that the script's comments name.
#[track_caller]
fn check(script: &str) {
    let sandbox = Sandbox::new(&[("setup.py", script)]);
    let report = sandbox
        .run("check --profile torch-extension --output-format concise")
        .text();
    let place = |line: &str| {
        let (number, rule) = (line.split(':').nth(1)?, line.split(['[', ']']).nth(1)?);
        Some(format!("{number} {rule}"))
    };
    let marks = script.lines().zip(1..);
    let expected = marks.filter_map(|(line, number)| Some(format!("{number} {}", line.split_once("  # ")?.1)));
    let found = report.lines().filter_map(place);
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{report}");
}

#[test]
fn kernels_that_rocm_builds_lose_are_reported_at_the_test() {
    check(
        "ON = torch.cuda.is_available() and CUDA_HOME is not None  # build-setting\nkinds = ['cpu', 'cuda'] if ON else ['cpu']\n",
    );
    check(
        "VERSION = os.getenv('V') or torch.version.cuda\nif VERSION:  # build-setting\n    m = CUDAExtension('a', [])\n",
    );
    check(
        "def modules():\n    if not CUDA_HOME:  # build-setting\n        return []\n    return [CUDAExtension('a', [])]\nsetup(ext_modules=modules())\n",
    );
    check("if torch.version.hip is None:  # build-setting\n    sources.append('k.cu')\n");
}

#[test]
fn the_test_and_the_kernels_may_be_behind_names() {
    check("def on():\n    return CUDA_HOME is not None  # build-setting\nif on():\n    m = CUDAExtension('a', [])\n");
    check("def gpu():\n    return [CUDAExtension('a', [])]\nif CUDA_HOME:  # build-setting\n    m += gpu()\n");
    check("kernels = ['a.cu']\nif shutil.which('nvcc'):  # build-setting\n    sources += kernels\n");
}

#[test]
fn what_fails_without_the_toolkit_is_reported() {
    check("tag = f\"cu{torch.version.cuda.replace('.', '')}\"  # build-file\n");
    check("check_output([nvcc,  # build-setting\n    '--version'])\n");
    check("assert CUDA_HOME, 'no toolkit'  # build-file\n");
    check(
        "if cpp_extension.CUDA_HOME is None:  # build-file\n    raise RuntimeError()\nmajor = torch.version.cuda.split('.')  # build-file\n",
    );
    check(
        "def version(home):\n    return check_output([home + '/bin/nvcc', '-V'])  # build-file\nversion(CUDA_HOME)\n",
    );
    check(
        "if CUDA_HOME:\n    _, release = run([nvcc, '--version'])  # build-setting\nif release > 11:  # build-file\n    pass\n",
    );
}

#[test]
fn a_script_that_knows_rocm_has_no_finding() {
    check("if torch.version.cuda:\n    backend = 'cuda'\nelse:\n    backend = 'rocm'\n");
    check("if torch.version.hip:\n    from rocm_build import m\nelse:\n    m = CUDAExtension('a', [])\n");
    check(
        "rocm = torch.version.hip is not None and ROCM_HOME is not None\nif rocm or CUDA_HOME:\n    m = CUDAExtension('a', [])\n",
    );
    check(
        "def version():\n    return check_output([CUDA_HOME + '/bin/nvcc', '-V'])\nif not torch.version.hip:\n    version()\n",
    );
    check(
        "if torch.version.cuda:\n    m = CUDAExtension('a', ['a.cu'])\nelse:\n    m = CUDAExtension('a', ['b.cu'])\n",
    );
    check(
        "if CUDA_HOME and parse(torch.version.cuda) > NEW:\n    flags.append('--threads')\nprint(torch.version.cuda)\n",
    );
}

#[test]
fn no_script_is_too_deep_or_too_broken() {
    check(&format!("x = {}CUDA_HOME{}\n", "(".repeat(50_000), ")".repeat(50_000)));
    check("def f(:\n  if\n  f()\nf(\n");
}
