# Settings that every target of the project shares.

function(leysim_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  # Designated initializers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<BOOL:${LEYSIM_WERROR}>:-Werror>)
endfunction()

# A static library of every source file under the current folder.
function(leysim_library target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} STATIC ${sources} ${ARGN})
  leysim_configure(${target})
endfunction()
