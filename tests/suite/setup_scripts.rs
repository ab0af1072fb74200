//! What `check` says of an extension's `setup.py`.

use crate::sandbox::Sandbox;

const KNOWS_ROCM: &str = "print(torch.version.hip)\n";

/// The findings must be on the lines that end in `# lost`.
#[track_caller]
fn check(script: &str) {
    let sandbox = Sandbox::new(&[("setup.py", script)]);
    let ran = sandbox.run("check --profile torch-extension --output-format concise");
    let report = ran.exits(i32::from(script.contains("# lost"))).text();
    let found = report.lines().filter_map(|line| line.split(':').nth(1)?.parse().ok());
    let marked = script.lines().zip(1..).filter(|it| it.0.ends_with("# lost"));
    assert_eq!(
        Vec::<u32>::from_iter(found),
        Vec::from_iter(marked.map(|it| it.1)),
        "{report}"
    );
}

#[test]
fn kernels_that_rocm_builds_lose_are_reported_at_the_test_unless_the_script_will_be_shown_cuda() {
    for script in [
        "ON = torch.cuda.is_available() and CUDA_HOME is not None  # lost\nkinds = ['cpu', 'cuda'] if ON else ['cpu']\n",
        "VERSION = os.getenv('V') or torch.version.cuda\nif VERSION:  # lost\n    m = CUDAExtension('a', [])\n",
        "def modules():\n    if not CUDA_HOME:  # lost\n        return []\n    return [CUDAExtension('a', [])]\nsetup(ext_modules=modules())\n",
        "def on():\n    return CUDA_HOME is not None  # lost\nif on():\n    m = CUDAExtension('a', [])\n",
        "def gpu():\n    return [CUDAExtension('a', [])]\nif CUDA_HOME:  # lost\n    m += gpu()\n",
        "kernels = ['a.cu']\nif shutil.which('nvcc'):  # lost\n    sources += kernels\n",
    ] {
        check(&format!("{KNOWS_ROCM}{script}"));
        check(&script.replace("# lost", ""));
    }
    check("if torch.version.hip is None:  # lost\n    sources.append('k.cu')\n");
}

#[test]
fn a_script_that_gives_rocm_its_kernels_has_no_finding() {
    for script in [
        "if torch.version.cuda:\n    backend = 'cuda'\nelse:\n    backend = 'rocm'\n",
        "if torch.version.hip:\n    from rocm_build import m\nelse:\n    m = CUDAExtension('a', [])\n",
        "rocm = torch.version.hip is not None and ROCM_HOME is not None\nif rocm or CUDA_HOME:\n    m = CUDAExtension('a', [])\n",
        "if torch.version.cuda:\n    m = CUDAExtension('a', ['a.cu'])\nelse:\n    m = CUDAExtension('a', ['b.cu'])\n",
        "if CUDA_HOME and parse(torch.version.cuda) > NEW:\n    flags.append('--threads')\n",
    ] {
        check(&format!("{KNOWS_ROCM}{script}"));
    }
}

#[test]
fn what_follows_a_deep_or_broken_line_is_still_read() {
    let lost = "if torch.version.hip is None:  # lost\n    sources.append('k.cu')\n";
    check(&format!(
        "x = {}CUDA_HOME{}\n{lost}",
        "(".repeat(50_000),
        ")".repeat(50_000)
    ));
    check(&format!("{lost}def f(:\n  if\n  f()\nf(\n"));
}
