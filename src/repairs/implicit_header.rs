//! Adds a header that NVIDIA's include along the way, and ROCm's don't.

use super::site::{Reader, Sourced};
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::names::DeclaringHeader;
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("implicit-header"),
    errors: &[
        "use of undeclared identifier",
        "unknown type name",
        "no member named '*' in namespace",
        "no member named '*' in the global",
        "no template named",
        "no type named '*' in namespace",
        "implicit instantiation of undefined template 'std::",
        "call to undeclared",
    ],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let error = site.error();
    let namespace = error
        .parts("*in namespace '*'")
        .map(|it| it[1])
        .or(error.is("*'std::").then_some("std"));
    // A suggestion of the compiler's may name that namespace too.
    let namespace = namespace.filter(|_| !error.is("use of") && !error.is("unknown type"));
    let find = |name| {
        DeclaringHeader::find(namespace.unwrap_or_default(), name)
            .or_else(|| DeclaringHeader::find("std", name).filter(|_| namespace.is_none()))
    };
    let Some(header) = error.name().and_then(find) else {
        return Vec::new();
    };
    // The place may be in a library's header, or where a macro of the project's is used.
    let mut spots = site.refusal.way().filter_map(|place| site.spot(place));
    let here = spots
        .next()
        .filter(|&it| site.matched(it).is_some() || !it.node.is_name());
    let places = here
        .map(|it| (it.file, Some(it.node)))
        .into_iter()
        .chain(site.source().map(|it| (it, None)));
    places.filter_map(|(file, user)| include(file, user, header)).collect()
}

fn include(file: &Sourced, user: Option<Node>, header: DeclaringHeader) -> Option<Mend> {
    let path = if file.reader == Reader::Both {
        header.cuda
    } else {
        header.hip
    };
    let line = match header.is_standard || file.is_for_gpu() {
        true => format!("#include <{path}>"),
        // A build for the CPU alone may read the file.
        false => format!("#if defined(__CUDACC__) || defined(__HIP__)\n#include <{path}>\n#endif"),
    };
    let change = match user.and_then(Node::include_above) {
        Some(above) => Change::line_after(above, line),
        None => Change::line_before(file.syntax.first_after_guard()?, line),
    };
    Some(Mend {
        in_cuda: Some((path.to_owned(), header.cuda.to_owned())),
        ..file.mend([change])
    })
}
