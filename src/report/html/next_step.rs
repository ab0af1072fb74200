//! The commands that the page advises, by the kind of port and of build.

use maud::{Markup, html};

use super::pieces::{Places, prose};
use crate::buildfiles::TOPS;
use crate::config::Profile;
use crate::project::Plan;

pub fn next_step(places: &Places, plan: &Plan) -> Markup {
    html! {
        h2 { "Next step" }
        @match plan.profile {
            Profile::Cuda => (port_and_build(places, plan)),
            Profile::Pytorch => pre.commands { "hipify-ts rewrite --profile pytorch" },
            Profile::TorchExtension => {
                pre.commands { "hipify-ts run -- pip install --no-build-isolation ." }
                p { "With PyTorch's ROCm build, that installs the extension, and edits none of its files." }
            }
        }
    }
}

fn port_and_build(places: &Places, plan: &Plan) -> Markup {
    let build = plan.top_build_file(&places.top);
    let build = build.as_deref();
    let is_one_way = plan.is_written && plan.generated.is_none();
    let is_ported = plan.is_ported();
    let switch = |text| if is_one_way { "" } else { text };
    let folder = build
        .and_then(|it| it.parent())
        .filter(|it| *it != places.top && plan.output.is_none());
    html! {
        @if let Some(output) = plan.output.as_ref().filter(|_| plan.is_written) { p { "In " code { (places.shown(output)) "/" } ":" } }
        @if let Some(folder) = folder { p { "In " code { (places.shown(folder)) "/" } ":" } }
        pre.commands {
            @if !is_ported { "hipify-ts rewrite --keep-cuda .\n" }
            @match build.map(|it| it.ends_with(TOPS[0])) {
                Some(true) => { "cmake -B build " (switch("-DUSE_HIP=ON ")) "-DCMAKE_HIP_ARCHITECTURES=gfx942\nhipify-ts fix -- cmake --build build" }
                Some(false) => { "hipify-ts fix -- make " (switch("USE_HIP=1 ")) "GPU_ARCH=gfx942" }
                None => { "GPU_ARCH=gfx942 hipify-ts fix -- " (switch("hip_compat/bin/with-rocm ")) "YOUR BUILD COMMAND" }
            }
        }
        p {
            @if !is_ported { (prose("`rewrite --keep-cuda` keeps your NVIDIA build, and adds a switch for AMD. ")) }
            (prose("`fix` runs your build, here for an MI300, and repairs what the compiler refuses."))
            @if !is_ported { (prose(" Without `--keep-cuda` the port is one way, and that ends NVIDIA's build.")) }
        }
    }
}
