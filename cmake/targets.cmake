# Settings that every target of the project shares.

# In a unity build the sources of one folder compile as one file, so names in anonymous namespaces
# must be unique within a folder. Generated sources, and those that Highway includes once for each
# instruction set, compile alone.
function(leysim_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LEYSIM_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    get_source_file_property(generated ${source} GENERATED)
    if(generated)
      continue()
    endif()
    file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h")
    if(NOT includes_itself)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

function(leysim_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  # Designated initializers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<BOOL:${LEYSIM_WERROR}>:-Werror>)
  # Clang reports what Debian 12's standard library and Boost use in their own headers.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # GCC 12 sees overlapping copies in std::string where there are none (its bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  leysim_group_by_folder(${target})
endfunction()

# For targets whose folders would each spend most of their time on the same library templates. Names
# in anonymous namespaces must then be unique within the target.
function(leysim_compile_in_batches target size)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE ${size})
endfunction()

# For code that words and draws results: it takes long to optimise, and no run waits on it.
function(leysim_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
endfunction()

# For the compiler of rules, on which a sweep waits. In a file as large as a folder, GCC's usual
# allowance for inlining runs out.
function(leysim_optimise_fully target)
  if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -O3
                           $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
  endif()
endfunction()

# Compiling rules makes many small objects, which mimalloc serves faster. The sanitizers bring their
# own allocator.
function(leysim_use_mimalloc target)
  if(CMAKE_BUILD_TYPE STREQUAL Release)
    find_package(mimalloc CONFIG REQUIRED)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cli/memory/operator_new.cpp)
    target_link_libraries(${target} PRIVATE mimalloc)
  endif()
endfunction()

# A static library of every source file under the current folder.
function(leysim_library target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} STATIC ${sources} ${ARGN})
  leysim_configure(${target})
endfunction()
