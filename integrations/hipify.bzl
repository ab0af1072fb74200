"""Builds CUDA sources for AMD GPUs. `hipify-ts emit bazel` prints this file.

hipify-ts, hipcc and python3 are taken from the PATH, so build with `--action_env=PATH`.
"""

HipInfo = provider(
    "What a translated library gives to those that use it.",
    fields = {
        "headers": "depset of its CUDA headers, which each user translates along with its own sources",
        "includes": "depset of its include folders, from the workspace's root",
        "objects": "depset of its compiled objects",
    },
)

_COMPILED = ["cu", "cc", "cpp", "cxx"]

# What makes clang take more of what nvcc takes.
_LENIENT = "@LENIENT@".split(" ")

def _translate(ctx, files, includes):
    """Returns each file's translation, then the compatibility header, and the folder that holds them."""
    folder = ctx.label.name + ".hip"
    outputs = [ctx.actions.declare_file(folder + "/" + file.path) for file in files]
    compat = ctx.actions.declare_file(folder + "/hipify_compat.h")
    root = compat.dirname

    # The header is a declared output, so it must exist whether or not a source needs it.
    ctx.actions.run_shell(
        inputs = files,
        outputs = outputs + [compat],
        command = 'root=$1; shift; hipify-ts emit compat --install "$root" && ' +
                  'hipify-ts rewrite --force --no-rename --project-directory . --output-directory "$root" "$@"',
        arguments = [root] + ["-I" + path for path in includes] + ctx.attr.hipify_options + [file.path for file in files],
        mnemonic = "Hipify",
        use_default_shell_env = True,
    )
    return outputs + [compat], root

def _hipify(ctx):
    outputs, _ = _translate(ctx, ctx.files.srcs, _own_includes(ctx))
    return [DefaultInfo(files = depset(outputs))]

def _own_includes(ctx):
    return [(ctx.label.package or ".") + "/" + path for path in ctx.attr.includes]

def _compile(ctx, shell_flags = ""):
    deps = [dep[HipInfo] for dep in ctx.attr.deps]
    headers = depset(ctx.files.hdrs, transitive = [dep.headers for dep in deps])
    includes = depset(_own_includes(ctx), transitive = [dep.includes for dep in deps])
    translated, root = _translate(ctx, depset(ctx.files.srcs, transitive = [headers]).to_list(), includes.to_list())
    sources = [file for file in translated if file.extension in _COMPILED]
    flags = _LENIENT + ["-fPIC", "-I" + root] + ["-I" + root + "/" + path for path in includes.to_list()] + ctx.attr.copts
    objects = []
    for source in sources:
        objects.append(ctx.actions.declare_file(source.basename + ".o", sibling = source))
        ctx.actions.run_shell(
            inputs = [source] + [file for file in translated if file not in sources],
            outputs = objects[-1:],
            command = 'hipcc %s "$@"' % shell_flags,
            arguments = flags + ["-c", source.path, "-o", objects[-1].path],
            mnemonic = "HipCompile",
            use_default_shell_env = True,
        )
    return HipInfo(headers = headers, includes = includes, objects = depset(objects, transitive = [dep.objects for dep in deps]))

def _link(ctx, info, name, flags):
    output = ctx.actions.declare_file(name)
    ctx.actions.run_shell(
        inputs = info.objects,
        outputs = [output],
        command = 'hipcc "$@"',
        arguments = ["-o", output.path] + [file.path for file in info.objects.to_list()] + flags + ctx.attr.linkopts,
        mnemonic = "HipLink",
        use_default_shell_env = True,
    )
    return output

def _hip_library(ctx):
    info = _compile(ctx)
    return [info, DefaultInfo(files = depset([_link(ctx, info, "lib%s.so" % ctx.label.name, ["-shared"])]))]

def _hip_binary(ctx):
    return [DefaultInfo(executable = _link(ctx, _compile(ctx), ctx.label.name, []))]

def _hip_python_extension(ctx):
    info = _compile(ctx, '''-I"$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')"''')
    return [DefaultInfo(files = depset([_link(ctx, info, ctx.label.name + ".so", ["-shared"])]))]

_TRANSLATED = {
    "srcs": attr.label_list(allow_files = True),
    "includes": attr.string_list(doc = "Include folders, from the package's folder."),
    "hipify_options": attr.string_list(doc = "More flags for `hipify-ts rewrite`."),
}
_BUILT = dict(
    _TRANSLATED,
    hdrs = attr.label_list(allow_files = True),
    deps = attr.label_list(providers = [HipInfo]),
    copts = attr.string_list(),
    linkopts = attr.string_list(),
)

hipify = rule(_hipify, attrs = _TRANSLATED, doc = "Translates `srcs` into `NAME.hip/`, with one declared output for each.")
hip_library = rule(_hip_library, attrs = _BUILT, doc = "A library for the other rules here, and `libNAME.so`.")
hip_binary = rule(_hip_binary, attrs = _BUILT, executable = True, doc = "A program.")
hip_python_extension = rule(_hip_python_extension, attrs = _BUILT, doc = "`NAME.so`, which Python imports as NAME.")
