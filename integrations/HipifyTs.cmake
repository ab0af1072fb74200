#[=======================================================================[
Translates CUDA sources to HIP at build time. `hipify-ts emit cmake` prints this file.

  hipify_ts_sources(<variable> SOURCES <file>... [PROJECT_DIRECTORY <folder>]
                    [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <flag>...])

Sets <variable> to the HIP sources, and <variable>_INCLUDE_DIRS to the HIP copies of
INCLUDE_DIRECTORIES. The headers that the sources include are translated with them. All of these
must be under PROJECT_DIRECTORY, which defaults to PROJECT_SOURCE_DIR.
#]=======================================================================]

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)
find_program(HIPIFY_TS_EXECUTABLE hipify-ts REQUIRED)

function(hipify_ts_sources variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROJECT_DIRECTORY" "SOURCES;INCLUDE_DIRECTORIES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "hipify_ts_sources(${variable}) takes SOURCES, and got: ${ARGN}")
  endif()
  if(NOT arg_PROJECT_DIRECTORY)
    set(arg_PROJECT_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endif()
  file(REAL_PATH "${arg_PROJECT_DIRECTORY}" root)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/hipified/${variable}")

  # Names stay, so that each output's path is known before anything runs.
  set(command "${HIPIFY_TS_EXECUTABLE}" rewrite --no-rename --no-build-files --source-paths absolute
      --project-directory "${root}" --output-directory "${output}" ${arg_OPTIONS})
  set(include_dirs "")
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    file(REAL_PATH "${folder}" folder)
    file(RELATIVE_PATH name "${root}" "${folder}")
    list(APPEND command -I "${folder}")
    list(APPEND include_dirs "${output}/${name}")
  endforeach()
  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    file(REAL_PATH "${source}" source)
    file(RELATIVE_PATH name "${root}" "${source}")
    list(APPEND command "${source}")
    list(APPEND sources "${output}/${name}")
    if(name MATCHES "[.][cC][uU]$")
      # clang then takes more of what nvcc takes. `hipify-ts fix` may have given the source flags of its own.
      set(flags @LENIENT@)
      cmake_path(REPLACE_EXTENSION source LAST_ONLY hipflags OUTPUT_VARIABLE own)
      if(EXISTS "${own}")
        list(APPEND flags "@${own}")
      endif()
      set_source_files_properties("${output}/${name}" PROPERTIES LANGUAGE HIP COMPILE_OPTIONS "${flags}")
    endif()
  endforeach()

  # A first run now shows mistakes early, and tells Ninja which headers the later ones may write.
  execute_process(COMMAND ${command} COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB_RECURSE written "${output}/*")

  # The tool runs in every build, follows today's includes, and touches only the outputs that change.
  string(MD5 key "${output}")
  string(SUBSTRING "${key}" 0 8 key)
  set(target "hipify_${variable}_${key}")
  if(CMAKE_GENERATOR MATCHES "Ninja")
    add_custom_target(${target} COMMAND ${command} BYPRODUCTS ${written} VERBATIM)
  else()
    add_custom_target(${target} COMMAND ${command} VERBATIM)
    foreach(source IN LISTS sources)
      add_custom_command(OUTPUT "${source}" COMMAND "${CMAKE_COMMAND}" -E true DEPENDS ${target} COMMENT "")
    endforeach()
  endif()

  set(${variable} "${sources}" PARENT_SCOPE)
  set(${variable}_INCLUDE_DIRS "${include_dirs}" PARENT_SCOPE)
endfunction()
