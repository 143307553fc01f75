find_package(CLI11 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/mpi/[^/]*$")
leysim_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded_starters.cpp embedded_starters starters)
add_executable(leysim ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded_starters.cpp)
leysim_configure(leysim)
leysim_optimise_lightly(leysim)
leysim_compile_in_batches(leysim 40)
target_compile_definitions(leysim PRIVATE LEYSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(leysim PRIVATE leysim_analysis CLI11::CLI11 ${CMAKE_DL_LIBS})
set_target_properties(leysim PROPERTIES BUILD_RPATH $ORIGIN)

add_subdirectory(mpi)
