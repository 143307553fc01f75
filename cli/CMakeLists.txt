find_package(CLI11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(rsvg REQUIRED librsvg-2.0>=2.52)

# All but `main` is a library, so that the tests can reach the files and checkpoints.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/((mpi|memory)/[^/]*|main\\.cpp)$")
add_library(leysim_cli STATIC ${sources})
leysim_configure(leysim_cli)
leysim_optimise_lightly(leysim_cli)
leysim_compile_in_batches(leysim_cli 50)
target_link_libraries(leysim_cli PUBLIC leysim_api
                      PRIVATE Boost::headers CLI11::CLI11 ${CMAKE_DL_LIBS})
# Only its headers: png.cpp loads the library when it is first needed.
target_include_directories(leysim_cli SYSTEM PRIVATE ${rsvg_INCLUDE_DIRS})
set_source_files_properties(png.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(leysim main.cpp)
leysim_configure(leysim)
leysim_optimise_lightly(leysim)
leysim_use_mimalloc(leysim)
target_link_libraries(leysim PRIVATE leysim_cli)
set_target_properties(leysim PROPERTIES BUILD_RPATH $ORIGIN)

add_subdirectory(mpi)
