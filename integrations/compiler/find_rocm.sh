# A list has one word on each line.
nl='
'

is_rocm() {
  case $looked$nl in *"$nl  $1$nl"*) ;; *) looked="$looked$nl  $1" ;; esac
  [ -f "$1/include/hip/hip_runtime.h" ] && rocm=$1
}

# Whether a program is one of a ROCm's own. AMD's packages link theirs into /usr/bin.
lies_in_rocm() {
  for place in "$(readlink -f -- "$1")" "$1"; do
    case $place in /*/bin/*) place=${place%/bin/*} ;; *) continue ;; esac
    if is_rocm "$place" || is_rocm "${place%/lib/llvm*}" || is_rocm "${place%/llvm}"; then return; fi
  done
  return 1
}

# Whether a program on the path leads to a ROCm. pip's programs are launchers, with others beside them that know the way.
leads_to_rocm() {
  program=$(command -v -- "$1") || return
  lies_in_rocm "$program" ||
    { answer=$("${program%/*}/rocm-sdk" path --root 2>/dev/null) && is_rocm "$answer"; } ||
    { answer=$("${program%/*}/hipconfig" --rocmpath 2>/dev/null) && is_rocm "$answer"; }
}

find_folder() {
  if [ -n "$ROCM_PATH" ]; then
    is_rocm "${ROCM_PATH%/}"
    return
  fi
  for each in $compiler; do leads_to_rocm "$each" && return; done
  for each; do is_rocm "$each" && return; done
  for each in hipcc amdclang++ hipconfig rocm-sdk; do leads_to_rocm "$each" && return; done
  for each in $HIP_COMPAT_BUILT_WITH /opt/rocm $(set +f && printf '%s\n' /opt/rocm/core* /opt/rocm-* | sort -rV) /usr; do
    is_rocm "$each" && return
  done
  return 1
}

find_clang() {
  for clang in "$rocm/bin/amdclang++" "$rocm/lib/llvm/bin/amdclang++" "$rocm/lib/llvm/bin/clang++" "$rocm/llvm/bin/clang++"; do
    [ ! -x "$clang" ] || return 0
  done
  # A distribution keeps it with its other compilers.
  clang=$(ROCM_PATH='' HIP_PLATFORM=amd "$rocm/bin/hipconfig" --hipclangpath 2>/dev/null)/clang++
  [ "$clang" != /clang++ ] && [ -x "$clang" ] || clang=''
}

# A hipcc that is no part of a ROCm is a site's or a cache's wrapper, which is there to be used.
find_wrapper() (
  program=$(command -v hipcc) && ! lies_in_rocm "$program" && [ ! -e "${program%/*}/hipconfig" ] && echo "$program"
)

# Sets `rocm` to ROCm's folder, `libraries` and `clang` to what lies there, and `compiler` to the words that run the HIP
# compiler. A compiler can serve with no folder. Folders that are given come before those that the path leads to.
find_rocm() {
  rocm='' libraries='' clang='' looked='' compiler=${HIP_COMPAT_HIPCC:-${HIPCC:-$HIPCXX}}
  case $compiler in *hipcc-compat) compiler='' ;; esac
  [ -f "$compiler" ] || compiler=$(printf '%s\n' "$compiler" | xargs printf '%s\n')
  if find_folder "$@"; then
    find_clang
    for libraries in $(set +f && printf '%s\n' "$rocm"/lib/*-linux-gnu) "$rocm/lib64" "$rocm/lib"; do
      [ ! -e "$libraries/libamdhip64.so" ] || break
    done
  elif [ -n "$ROCM_PATH" ] && [ -z "$compiler" ]; then
    echo "ROCm was not found: ROCM_PATH is $ROCM_PATH, which has no include/hip/hip_runtime.h" >&2
    return 1
  fi
  [ -n "$compiler" ] || compiler=$(find_wrapper) || compiler=$clang
  [ -n "$compiler" ] || [ ! -x "$rocm/bin/hipcc" ] || compiler=$rocm/bin/hipcc
  if [ -z "$compiler" ] && [ -n "$rocm" ]; then
    echo "The ROCm in $rocm has no compiler: no bin/amdclang++, lib/llvm/bin/clang++ or bin/hipcc. Install one, or set HIPCC" >&2
  elif [ -z "$compiler" ]; then
    echo "ROCm was not found. Install it, or set ROCM_PATH. No hipcc, amdclang++ or rocm-sdk on the path leads to one," \
      "and there is no include/hip/hip_runtime.h in:$looked" >&2
  fi
  [ -n "$compiler" ]
}

# Prints `rocm`, `libraries`, `clang` and then the words of `compiler`, each on a line.
print_rocm() {
  find_rocm && printf '%s\n' "$rocm" "$libraries" "$clang" "$compiler"
}

# Prints the GPUs that this machine has.
print_gpus() {
  "$rocm/bin/rocm_agent_enumerator" 2>/dev/null | grep '^gfx[1-9]' | sort -u
}

# A list is parted at line ends alone, and holds no patterns.
IFS=$nl
set -f
