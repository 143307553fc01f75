# Two WebAssembly programs from the same libraries: `engine` for the page, and `cli` for Node.

add_custom_command(OUTPUT unicode_table.inc DEPENDS port/unicode_table.py
                   COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/port/unicode_table.py
                           unicode_table.inc)
add_library(leysim_port OBJECT port/fmt.cpp port/highway.cpp port/utf8proc.cpp unicode_table.inc)
target_include_directories(leysim_port PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

function(leysim_webassembly target)
  add_executable(${target} player.cpp ${ARGN})
  leysim_configure(${target})
  leysim_optimise_lightly(${target})
  leysim_compile_in_batches(${target} 60)
  target_link_libraries(${target} PRIVATE leysim_api leysim_port)
  set_target_properties(${target} PROPERTIES SUFFIX .mjs)
  # -O1 leaves out Binaryen's slow passes. With assertions, Emscripten's ready-made C library serves,
  # where it would otherwise spend minutes building another.
  target_link_options(${target} PRIVATE -O1 -lembind -fwasm-exceptions -sSUPPORT_LONGJMP=0
                      -sASSERTIONS=1 -sSTACK_OVERFLOW_CHECK=0 -sSTACK_SIZE=8MB -Wl,--stack-first
                      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)
endfunction()

leysim_webassembly(engine bindings.cpp job.cpp)
target_link_options(engine PRIVATE -sENVIRONMENT=worker -sFILESYSTEM=0
                    -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_malloc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/((mpi|memory)/.*|png.cpp|ranks.cpp)$")
leysim_webassembly(cli ${sources} ../node/host.cpp ../node/shared_trials.cpp)
target_compile_options(cli PRIVATE -O0)
target_link_options(cli PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
                    -sEXPORTED_FUNCTIONS=_main,_malloc)
