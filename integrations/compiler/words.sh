step=link language='' output='' folder='' compat='' runs='' run_arguments='' least_standard=11
standard='' c_standard='' level=-O0 gpu_level=-O3 relocatable='' gpus=''
flags='' host_flags='' gpu_flags='' depends='' rules='' sources='' linked='' scratch=''

# NVIDIA's headers must not be found. Ours, and then ROCm's, come after the project's.
add_folder() {
  if [ -f "$2/crt/host_config.h" ] || [ -f "$2/hipify_aliases.h" ] || [ "$2" -ef "$rocm/include" ]; then
    return
  elif [ "$1" = -isystem ] || [ -f "$2/rocprim/rocprim.hpp" ]; then
    flags=$flags$nl-isystem$nl$2
  else
    flags=$flags$nl-I$2
  fi
}

add_input() {
  case $language:$1 in
    *:*.o | *:*.obj | *:*.a | *:*.so | *:*.so.*) linked=$linked$nl$1 ;;
    *:@*) flags=$flags$nl$1 ;;
    ?*:*) sources=$sources$nl$language:$1 ;;
    *.cu | *.hip) sources=$sources${nl}hip:$1 ;;
    *.c) sources=$sources${nl}c:$1 ;;
    *.cc | *.cpp | *.cxx | *.c++ | *.C) sources=$sources${nl}c++:$1 ;;
    *.s) sources=$sources${nl}assembler:$1 ;;
    *.S) sources=$sources${nl}assembler-with-cpp:$1 ;;
    *) linked=$linked$nl$1 ;;
  esac
}

# Takes a flag whose value is the next word, and says whether it is one.
sort_pair() {
  case $1:$2 in
    -o:*) output=$2 ;;
    -x:*) language=${2#none} ;;
    -isystem:*) add_folder "$1" "$2" ;;
    -MF:*) depends=$depends$nl$1$2 rules=$2 ;;
    -M[QT]:*) depends=$depends$nl$1$2 ;;
    -Xarch_device:-O*) gpu_level=$2 ;;
    -Xarch_device:*) gpu_flags=$gpu_flags$nl$1$nl$2 ;;
    -Xarch_host:*) host_flags=$host_flags$nl$2 ;;
    -Xlinker:* | -[Tuz]:*) linked=$linked$nl$1$nl$2 ;;
    -[IL]:*) sort_word "$1$2" ;;
    -[DU]:* | -include:* | -imacros:* | -iquote:* | -idirafter:* | -isysroot:* | --sysroot:* | --param:* | -mllvm:* | \
      -Xclang:* | -Xassembler:* | -Xpreprocessor:*) flags=$flags$nl$1$nl$2 ;;
    --output-directory:*) folder=$2/ ;;
    --run-args:*) run_arguments=$run_arguments$nl$2 ;;
    *) return 1 ;;
  esac
}

sort_word() {
  case $1 in
    -c | -E | -S | -fsyntax-only) step=$1 ;;
    -M | -MM) step=-E depends=$depends$nl$1 ;;
    -MD | -MMD | -MP) depends=$depends$nl$1 ;;
    --device-link | --lib) step=${1#--} ;;
    --run) runs=yes ;;
    --hip-compat=*) compat=${1#*=} ;;
    --least-standard=*) least_standard=${1#*=} ;;
    -x?*) sort_pair -x "${1#-x}" ;;
    -I?*) add_folder -I "${1#-I}" ;;
    -isystem?*) add_folder -isystem "${1#-isystem}" ;;
    # clang and HIP's headers warn of more than nvcc does, so no warning is an error.
    -Werror | -pedantic-errors) ;;
    -Werror=*) flags=$flags$nl-W${1#*=} ;;
    -std=*++*) standard=$1 ;;
    -std=*) c_standard=$1 ;;
    -O*) level=$1 ;;
    -[Ll]?* | -Wl,* | -shared | -rdynamic) linked=$linked$nl$1 ;;
    --offload-arch=gfx* | --offload-arch=amdgcn* | --offload-arch=native) gpus=$gpus$nl$1 ;;
    # A Makefile may keep one of NVIDIA's in its variable.
    --offload-arch=*) ;;
    -fgpu-rdc) relocatable=$1$nl-D__CUDACC_RDC__ ;;
    -fno-gpu-rdc) relocatable='' ;;
    -fgpu-* | -fno-gpu-* | --cuda-* | -fdenormal-fp-math=ieee) gpu_flags=$gpu_flags$nl$1 ;;
    -?*) flags=$flags$nl$1 ;;
    *) add_input "$1" ;;
  esac
}

# Sorts clang's words by the steps that get them.
sort_words() {
  while [ $# -gt 0 ]; do
    if [ $# -gt 1 ] && sort_pair "$1" "$2"; then shift; else sort_word "$1"; fi
    shift
  done
  case $least_standard$standard in
    *++98 | *++03 | 17*++0x | 17*++11 | 17*++1y | 17*++14) standard=${standard%??}$least_standard ;;
  esac
}
