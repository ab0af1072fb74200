#
# Makes a project that was written for CUDA build for AMD GPUs:
#
#   cmake -B build -DUSE_HIP=ON -DCMAKE_HIP_ARCHITECTURES=gfx942
#
# It lays out a toolkit in the build folder, whose nvcc calls the HIP compiler and whose libraries are ROCm's.
# CMake's CUDA language, FindCUDAToolkit and FindCUDA all take that for NVIDIA's, so the project's
# own commands need no change. CMAKE_HIP_COMPILER, CMAKE_HIP_FLAGS and ROCM_PATH have their usual meaning.

# A build may include every file that it finds.
if(NOT USE_HIP AND NOT HIP_COMPAT_BUILT_WITH)
  return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "The build for AMD needs CMake 3.21 or later")
endif()
# An installed package and a subproject share the first one's toolkit. The subproject has its own aliases.
get_filename_component(HIP_COMPAT "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
get_property(_hip_compat_first GLOBAL PROPERTY HIP_COMPAT)
if(_hip_compat_first)
  if(NOT HIP_COMPAT STREQUAL _hip_compat_first AND NOT HIP_COMPAT_BUILT_WITH)
    include_directories("${HIP_COMPAT}/include")
    add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--hip-compat=${HIP_COMPAT}>")
    list(APPEND CUDA_NVCC_FLAGS "--hip-compat=${HIP_COMPAT}")
  endif()
  set(HIP_COMPAT "${_hip_compat_first}")
  return()
endif()
set_property(GLOBAL PROPERTY HIP_COMPAT "${HIP_COMPAT}")
set(HIP_COMPAT_TOOLKIT "${CMAKE_BINARY_DIR}/hip_compat_toolkit")

# The step that adapts installed files must run after every folder's.
cmake_policy(SET CMP0082 NEW)
# ROCm's libraries are linked by their paths.
cmake_policy(SET CMP0060 NEW)
# Otherwise FindCUDA's mark_as_advanced() empties the variables that are set here, and a second find_package() fails.
cmake_policy(SET CMP0102 NEW)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

@SHARED@

# Sets HIP_COMPAT_COMPILER, HIP_COMPAT_ROCM, HIP_COMPAT_LIBRARIES, HIP_COMPAT_GPUS and HIP_COMPAT_FLAGS.
function(_hip_compat_find_rocm)
  _hip_compat_locate()
  if(NOT compiler)
    message(FATAL_ERROR "${failure}")
  elseif(NOT rocm)
    message(FATAL_ERROR "${compiler} lies in no ROCm, and no usual folder has include/hip/hip_runtime.h. Set ROCM_PATH")
  endif()

  set(gpus "")
  foreach(choice IN ITEMS toolchain_gpus GPU_ARCH GPU_TARGETS)
    if(NOT gpus)
      set(gpus ${${choice}})
    endif()
  endforeach()
  if(NOT gpus)
    string(REGEX MATCHALL "gfx[^ ,;]+" gpus "$ENV{GPU_ARCH}")
  endif()
  if(NOT gpus OR gpus STREQUAL "native")
    string(REPLACE " " ";" gpus "${own_gpus}")
    list(APPEND gpus ${HIP_COMPAT_BUILT_FOR})
    list(REMOVE_DUPLICATES gpus)
  endif()
  if(NOT gpus)
    message(FATAL_ERROR "This machine shows no AMD GPU. Name the one to build for, as in -DCMAKE_HIP_ARCHITECTURES=gfx942")
  endif()
  message(STATUS "Building for AMD's ${gpus}, with ${compiler}")
  # A later run of CMake may not have the same environment.
  set(CMAKE_HIP_ARCHITECTURES "${gpus}" CACHE STRING "The AMD GPUs to build for")
  set(ROCM_PATH "${rocm}" CACHE PATH "Where ROCm is")
  set(HIP_COMPAT_COMPILER "${compiler}" PARENT_SCOPE)
  set(HIP_COMPAT_ROCM "${rocm}" PARENT_SCOPE)
  set(HIP_COMPAT_LIBRARIES "${libraries}" PARENT_SCOPE)
  set(HIP_COMPAT_GPUS "${gpus}" PARENT_SCOPE)
  set(HIP_COMPAT_FLAGS "${toolchain_flags}" PARENT_SCOPE)
endfunction()

function(_hip_compat_write_compiler)
  file(GLOB known "${CMAKE_BINARY_DIR}/CMakeFiles/*/CMakeCUDACompiler.cmake")
  if((known OR CUDA_NVCC_EXECUTABLE) AND NOT EXISTS "${HIP_COMPAT_TOOLKIT}")
    message(FATAL_ERROR "${CMAKE_BINARY_DIR} is set up for NVIDIA's compiler. Build for AMD in another folder")
  endif()
  foreach(name IN ITEMS HIP_COMPAT HIP_COMPAT_TOOLKIT HIP_COMPAT_COMPILER HIP_COMPAT_ROCM HIP_COMPAT_GPUS HIP_COMPAT_FLAGS)
    string(REPLACE "'" "'\\''" quoted_${name} "${${name}}")
  endforeach()
  configure_file("${HIP_COMPAT}/cmake/nvcc.in" "${HIP_COMPAT_TOOLKIT}/bin/nvcc" @ONLY
                 FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  file(MAKE_DIRECTORY "${HIP_COMPAT_TOOLKIT}/nvvm/libdevice" "${HIP_COMPAT_TOOLKIT}/lib64")
  file(CREATE_LINK "${HIP_COMPAT}/include" "${HIP_COMPAT_TOOLKIT}/include" SYMBOLIC)
  file(CREATE_LINK lib64 "${HIP_COMPAT_TOOLKIT}/lib" SYMBOLIC)
endfunction()

# Makes one of NVIDIA's libraries stand for ROCm's, both by its name and in the find modules' variables.
function(_hip_compat_library name file rocm_name)
  set(library "${HIP_COMPAT_LIBRARIES}/lib${rocm_name}.so")
  if(EXISTS "${library}")
    file(CONFIGURE OUTPUT "${HIP_COMPAT_TOOLKIT}/lib64/${file}" CONTENT "INPUT(\"@library@\")\n" @ONLY)
    set(CUDA_${name}_LIBRARY "${library}" PARENT_SCOPE)
  elseif(name STREQUAL "cudart")
    message(FATAL_ERROR "${HIP_COMPAT_ROCM} has no lib${rocm_name}.so. Set ROCM_PATH")
  endif()
endfunction()

# ROCm's Thrust and CUB lie with its other headers, so NVIDIA's packages for them have nothing to add.
function(_hip_compat_write_packages)
  foreach(package IN ITEMS cccl cub libcudacxx thrust)
    set(file "${HIP_COMPAT_TOOLKIT}/lib64/cmake/${package}/${package}-config")
    file(CONFIGURE OUTPUT "${file}-version.cmake" CONTENT "set(PACKAGE_VERSION 2.8.2)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
    file(CONFIGURE OUTPUT "${file}.cmake" @ONLY CONTENT [[
function(thrust_create_target target)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
  endif()
  if(ARGN MATCHES "DEVICE;(CPP|OMP|TBB)")
    target_compile_definitions(${target} INTERFACE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_${CMAKE_MATCH_1})
  endif()
endfunction()
foreach(_hip_compat_name IN ITEMS CCCL::CCCL CCCL::CUB CCCL::Thrust CCCL::libcudacxx CUB::CUB Thrust::Thrust libcudacxx::libcudacxx)
  thrust_create_target(${_hip_compat_name})
endforeach()
]])
  endforeach()
endfunction()

# Undoes a project's own choice of NVIDIA's compiler or folder.
function(_hip_compat_keep name access value)
  set(wanted "${HIP_COMPAT_TOOLKIT}")
  if(name STREQUAL "CMAKE_CUDA_COMPILER")
    string(APPEND wanted "/bin/nvcc")
  endif()
  if(access STREQUAL "MODIFIED_ACCESS" AND NOT value STREQUAL wanted)
    set(${name} "${wanted}" PARENT_SCOPE)
  endif()
endfunction()

# Keeps NVIDIA's headers from every target, and the build folder from what is exported.
function(_hip_compat_finish_targets)
  foreach(target IN LISTS targets)
    foreach(property IN ITEMS INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
      get_property(old TARGET ${target} PROPERTY ${property})
      set(new "")
      foreach(entry IN LISTS old)
        string(FIND "${entry}" "${HIP_COMPAT_TOOLKIT}" at)
        if(at EQUAL 0)
          list(APPEND new "$<BUILD_INTERFACE:${entry}>")
        elseif(NOT EXISTS "${entry}/crt/host_config.h")
          list(APPEND new "${entry}")
        endif()
      endforeach()
      if(NOT "${new}" STREQUAL "${old}")
        set_property(TARGET ${target} PROPERTY ${property} "${new}")
      endif()
    endforeach()
    # A parent project's files are outside this folder's settings.
    if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
      foreach(property IN ITEMS INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
        set_property(TARGET ${target} APPEND PROPERTY ${property}
                     "$<BUILD_INTERFACE:${HIP_COMPAT_TOOLKIT}/include>" "$<BUILD_INTERFACE:${HIP_COMPAT_ROCM}/include>")
      endforeach()
    endif()
  endforeach()
endfunction()

function(_hip_compat_finish)
  _hip_compat_survey()
  _hip_compat_finish_targets()
  _hip_compat_show_loader("${HIP_COMPAT_ROCM}" "${HIP_COMPAT_LIBRARIES}" ${targets})
  _hip_compat_link_openmp("${HIP_COMPAT_COMPILER}" CMAKE_CUDA_FLAGS CUDA_NVCC_FLAGS)
  get_property(sources GLOBAL PROPERTY HIP_COMPAT_SOURCES)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(sources AND "CUDA" IN_LIST languages)
    set_source_files_properties(${sources} DIRECTORY ${folders} PROPERTIES LANGUAGE CUDA)
  elseif(sources)
    # FindCUDA has by now given them to the host's compiler, so a launcher takes them from it.
    foreach(target IN LISTS targets)
      set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER "${HIP_COMPAT_TOOLKIT}/bin/nvcc" --launch)
    endforeach()
  endif()
  install(CODE "
    include([==[${HIP_COMPAT}/cmake/install.cmake]==])
    hip_compat_install([==[${HIP_COMPAT}]==] [==[${PROJECT_NAME}]==] [==[${HIP_COMPAT_ROCM}]==] [==[${HIP_COMPAT_GPUS}]==])"
    ALL_COMPONENTS)
endfunction()

_hip_compat_find_rocm()
_hip_compat_write_compiler()
_hip_compat_write_packages()
@SOURCES@
@LIBRARIES@
set(CUDA_CUDART "${CUDA_cudart_LIBRARY}")
set(CUDA_CUDART_LIBRARY "${CUDA_cudart_LIBRARY}")
set(CUDA_CUDA_LIBRARY "${CUDA_cudart_LIBRARY}")
set(CUDA_TOOLKIT_INCLUDE "${HIP_COMPAT_TOOLKIT}/include")

set(CMAKE_CUDA_COMPILER "${HIP_COMPAT_TOOLKIT}/bin/nvcc" CACHE FILEPATH "hip_compat's stand-in for nvcc" FORCE)
set(CUDA_TOOLKIT_ROOT_DIR "${HIP_COMPAT_TOOLKIT}" CACHE PATH "hip_compat's stand-in for the toolkit" FORCE)
set(CUDAToolkit_ROOT "${HIP_COMPAT_TOOLKIT}" CACHE PATH "hip_compat's stand-in for the toolkit" FORCE)
foreach(_hip_compat_name IN ITEMS CMAKE_CUDA_COMPILER CUDA_TOOLKIT_ROOT_DIR CUDAToolkit_ROOT)
  variable_watch(${_hip_compat_name} _hip_compat_keep)
endforeach()
# These hold after a later cmake_minimum_required() too.
foreach(_hip_compat_name IN ITEMS CMP0060 CMP0074 CMP0082 CMP0102)
  if(NOT DEFINED CMAKE_POLICY_DEFAULT_${_hip_compat_name})
    set(CMAKE_POLICY_DEFAULT_${_hip_compat_name} NEW)
  endif()
endforeach()
# CMake 4 refuses a project that asks for less.
if(NOT DEFINED CMAKE_POLICY_VERSION_MINIMUM AND NOT HIP_COMPAT_BUILT_WITH)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
endif()

# For a project that looks for a header or a library by itself.
list(PREPEND CMAKE_PREFIX_PATH "${HIP_COMPAT_TOOLKIT}")

# What nvcc's own folders give to a build on NVIDIA's side.
include_directories(SYSTEM "${HIP_COMPAT_TOOLKIT}/include" "${HIP_COMPAT_ROCM}/include")
link_directories("${HIP_COMPAT_TOOLKIT}/lib64" "${HIP_COMPAT_LIBRARIES}")

if(HIP_COMPAT_BUILT_WITH)
  # An installed package includes this file, and its targets may link to the toolkit's.
  find_package(CUDAToolkit QUIET)
else()
  cmake_language(DEFER CALL _hip_compat_finish)
endif()
cmake_policy(POP)
