//! The toolkit's namespaces that ROCm lacks.

use crate::diagnostic::Concern;

/// What libcu++ has in `cuda::`, a name that many projects give a namespace of their own.
const LIBCUDACXX: &[&str] = &[
    "std",
    "atomic",
    "atomic_ref",
    "atomic_thread_fence",
    "barrier",
    "latch",
    "pipeline",
    "make_pipeline",
    "memcpy_async",
    "pipeline_shared_state",
    "aligned_size_t",
    "binary_semaphore",
    "counting_semaphore",
    "thread_scope",
    "thread_scope_block",
    "thread_scope_device",
    "thread_scope_system",
    "thread_scope_thread",
    "memory_order_relaxed",
    "annotated_ptr",
    "access_property",
    "ptx",
    "proclaim_return_type",
    "stream_ref",
    "mr",
    "maximum",
    "minimum",
];

/// What reports an outermost namespace, given the name that follows it.
pub fn missing_namespace(name: &str, member: Option<&str>) -> Option<Concern> {
    match (name, member) {
        ("nvcuda", _) | ("wmma", Some(_)) => Some(Concern::Wmma),
        ("cuda", Some(member)) if LIBCUDACXX.contains(&member) => Some(Concern::Libcudacxx),
        _ => None,
    }
}
