find_package(CLI11 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(leysim ${sources})
leysim_configure(leysim)
target_compile_definitions(leysim PRIVATE LEYSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(leysim PRIVATE leysim_analysis CLI11::CLI11)
