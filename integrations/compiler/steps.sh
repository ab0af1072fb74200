# What makes clang take more of what nvcc takes.
lenient=$(printf '%s\n' @LENIENT@)

choose_gpus() {
  gpus=$({
    printf '%s\n' $gpus
    printf '%s\n' "${HIP_COMPAT_GPUS:-$GPU_ARCH}" | tr ' ,;' '\n' | sed -nE 's/^(gfx|amdgcn|native)/--offload-arch=&/p'
  } | sort -u)
  case $compiler$extra$gpus in *--offload-arch*) return ;; esac
  for gpu in $(print_gpus); do gpus=$gpus$nl--offload-arch=$gpu; done
  chosen="the HIP compiler chooses the GPU"
  [ -z "$gpus" ] || chosen="this builds for the machine's own $gpu"
  fault="GPU_ARCH is not set"
  [ -z "$GPU_ARCH" ] || fault="GPU_ARCH is $GPU_ARCH, which is no AMD GPU's gfx name"
  echo "hipcc-compat: warning: $fault, so $chosen; set it, as in GPU_ARCH=gfx942" >&2
}

# The language comes first, since hipcc otherwise guesses one from any word that is named like a source.
run() {
  as=$1
  shift
  # Some compilers' wrappers read GPU_ARCH too, and take one name.
  GPU_ARCH=${gpus##*=} $compiler -x "$as" -Wno-unused-command-line-argument -Wno-unknown-warning-option "$@" $extra
}

# Whether a host file includes a header that ROCm has only for the HIP compiler. ROCm's own includes of those don't count.
needs_hip() {
  run c++ $standard "$@" -E -H -w -o /dev/null 2>&1 | awk -v rocm="$rocm/include/" '/^\.+ / {
    depth = index($0, " ") - 1
    paths[depth] = substr($0, depth + 2)
    is_asked = index(paths[depth - 1], rocm) != 1 && paths[depth - 1] !~ /hipify_compat\.h$/
    if (is_asked && $0 ~ /\/(thrust|hipcub|rocprim)\/|\/(hip_(bf16|fp[0-9]+|cooperative_groups)|hiprand_kernel)\.h$/) found = 1
  } END { exit !found }'
}

make_scratch() {
  [ -n "$scratch" ] || scratch=$(mktemp -d) || return
  trap 'rm -rf "$scratch"' EXIT
  trap 'exit 130' HUP INT TERM
}

# Compiles LANGUAGE:PATH with some more flags. A host's linker may want position-independent code, which AMD's clang has off.
compile() {
  kind=${1%%:*} file=${1#*:}
  shift
  # A source is read more than once.
  if [ "$file" = - ]; then
    make_scratch && file=$scratch/stdin && cat >"$file" || return
    set -- -iquote . "$@"
  fi
  common=-fPIC$nl$lenient$nl$flags${compat:+$nl-I$compat/include}$nl-D__HIP_PLATFORM_AMD__$nl$level
  # Naming the system's own folder would change its place in the order of search.
  [ "${rocm:-/usr}" = /usr ] || common=$common$nl-isystem$nl$rocm/include
  # `hipify-ts fix` may have given the source flags of its own.
  [ ! -f "${file%.*}.hipflags" ] || common=$common$nl$(shell_words <"${file%.*}.hipflags")
  if [ "$kind" = c ] || [ "${kind%%-*}" = assembler ]; then
    run "$kind" $c_standard $common $host_flags $depends "$@" "$file"
  elif [ "$kind" != hip ] && ! needs_hip $common $host_flags "$file"; then
    run "$kind" $standard $common $host_flags $depends "$@" "$file"
  else
    for flag in $host_flags; do set -- "$@" -Xarch_host "$flag"; done
    [ "$step" != -E ] || set -- "$@" --cuda-host-only
    case $file in */meson-private/sanity* | sanity_check_for_cuda.cu) set -- "$@" -include "$compat/include/hipify_probe.h" ;; esac
    [ -z "$compat" ] || [ "$kind" != hip ] || common=-include$nl$compat/include/hipify_nvcc.h$nl$common
    [ -n "$has_gpus" ] || choose_gpus
    has_gpus=yes
    run hip $standard $gpus $gpu_flags $relocatable $common $depends "$@" -Xarch_device $gpu_level "$file"
  fi
}

# Prints the objects and archives that a link reads.
linked_files() {
  for word in $linked; do
    case $word in
      -L*) folders=$folders$nl${word#-L} ;;
      -l*) for place in $folders; do echo "$place/lib${word#-l}.a"; done ;;
      *.o | *.obj | *.a) printf '%s\n' "$word" ;;
    esac
  done
}

links_section() {
  grep -qsF -e "$1" -- /dev/null $(linked_files)
}

# nvcc finds relocatable GPU code by itself, and leaves it alone if a device link has dealt with it.
has_unlinked_code() {
  { links_section __CLANG_OFFLOAD_BUNDLE__h || links_section .llvm.offloading; } && ! links_section .hip_compat.linked
}

# The offload driver of LLVM 23 leaves nothing in an object that would bring its device link out of an archive.
tie_to_device_link() {
  [ -n "$relocatable" ] && [ -f "$1" ] && grep -qF .llvm.offloading -- "$1" || return 0
  ld -r -u "hip_compat_code_$(cksum <"$1" | tr ' ' _)" "$1" -o "$1.tied" && mv -- "$1.tied" "$1"
}

# That driver ends a device link by a link of the host's code too. A linker of our own takes only the GPU's code from it.
link_offloaded_code() {
  cat >"$scratch/ld" <<'END'
#!/bin/sh
for word; do
  case $word in *.image.wrapper*.o) exec cp -- "$word" "${0%/*}/code.o" ;; esac
done
END
  chmod +x "$scratch/ld"
  run none $gpus $gpu_level -fgpu-rdc --hip-link "--ld-path=$scratch/ld" $linked -o "$scratch/unused" || return
  [ -f "$scratch/code.o" ] || return 0
  # Each such link would register the kernels of all, so a second one must fail.
  echo 'char hip_compat_takes_one_device_link_unless_HIPFLAGS_has_no_offload_new_driver = 1;' >>"$scratch/mark.c"
  nm -u $(linked_files) 2>/dev/null | sed -n 's/.* \(hip_compat_code_.*\)/char \1 = 1;/p' | sort -u >>"$scratch/mark.c"
}

# Makes an object that holds all the GPU code, for any linker to put beside the others.
device_link() {
  printf '%s\n' '__asm__(".section .hip_compat.linked, \"e\"\n.previous");' >"$scratch/mark.c"
  if has_unlinked_code; then
    [ -n "$has_gpus" ] || choose_gpus
    if links_section .llvm.offloading; then
      link_offloaded_code
    else
      run none $gpus $gpu_level -fgpu-rdc --hip-link --emit-static-lib $linked -o "$scratch/all.a" &&
        ar p "$scratch/all.a" "$(ar t "$scratch/all.a" | tail -n 1)" >"$scratch/code.o"
    fi || return
  fi
  run c -fPIC -fvisibility=hidden -c "$scratch/mark.c" -o "$scratch/mark.o" || return
  if [ -f "$scratch/code.o" ]; then ld -r "$scratch/code.o" "$scratch/mark.o" -o "$output"; else cp "$scratch/mark.o" "$output"; fi
}

# clang's OpenMP code needs LLVM's runtime. That serves g++'s code too, and must come before GNU's, or thread numbers are wrong.
print_openmp() {
  runtime=$($compiler -print-file-name=libomp.so)
  [ -f "$runtime" ] || fail "this code has OpenMP, and the HIP compiler has no libomp.so"
  printf '%s\n' "-Wl,--push-state,--no-as-needed,$runtime,--pop-state,-rpath,${runtime%/*}"
}

link() {
  set --
  if links_section __kmpc_; then linked=$(print_openmp)$nl$linked || return; fi
  if has_unlinked_code; then
    [ -n "$has_gpus" ] || choose_gpus
    set -- -fgpu-rdc $gpus $gpu_level
  elif links_section .llvm.offloading; then
    # That driver would link the GPU's code a second time.
    extra=$extra$nl--no-offload-new-driver
  fi
  # clang would look for the runtime in `lib` alone.
  [ ! -e "$libraries/libamdhip64.so" ] || linked=$linked$nl-no-hip-rt$nl-lamdhip64
  [ "${rocm:-/usr}" = /usr ] || linked=$linked$nl-L$libraries$nl-Wl,-rpath,$libraries
  run none $flags $host_flags "$@" --hip-link $linked -o "$output"
}

compile_each() {
  case $sources$flags in *"$nl"@*) ;; *) [ -n "$sources" ] || fail "none of these is a source:$(printf ' %s' $linked)" ;; esac
  for source in $sources; do
    name=${source#*:}
    name=${name##*/}
    target=$output
    [ "$step" != -c ] || target=${output:-$folder${name%.*}.o}
    compile "$source" "$step" ${target:+-o} ${target:+"$target"} || return
    [ "$step" != -c ] || tie_to_device_link "$target" || return
  done
}

# Compiles the sources to scratch objects, and takes the last step.
build() {
  make_scratch || return
  objects='' count=0
  for source in $sources; do
    count=$((count + 1))
    compile "$source" -c -o "$scratch/$count.o" ${depends:+-MF} ${depends:+"$scratch/$count.d"} || return
    [ -z "$depends" ] || sed "s|^$scratch/$count.o:|${output:-a.out}:|" "$scratch/$count.d" >>"$scratch/all.d"
    objects=$objects$nl$scratch/$count.o
  done
  [ ! -f "$scratch/all.d" ] || cp -- "$scratch/all.d" "${rules:-$(echo "${output:-a.out}" | sed 's/\.[^./]*$//').d}" || return
  linked=$objects$linked
  case $step in
    device-link) output=${output:-${folder}a_dlink.o} && device_link ;;
    lib) rm -f "${output:=${folder}a.a}" && ar rcs "$output" $(printf '%s\n' $linked | grep -v '^-') ;;
    link) output=${output:-${folder}a.out} && link && { [ -z "$runs" ] || "$(readlink -f -- "$output")" $run_arguments; } ;;
  esac
}
