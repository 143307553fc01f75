find_package(benchmark CONFIG REQUIRED)

# The hand-written models are built with several sets of flags, and each is timed with its best.
file(GLOB model_sources CONFIGURE_DEPENDS baselines/*.cpp)
function(leysim_models name)
  add_executable(${name} ${model_sources})
  leysim_configure(${name})
  target_compile_options(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE Boost::headers)
endfunction()
leysim_models(bench_models -O2)
leysim_models(bench_models_o3 -O3)
leysim_models(bench_models_o2_native -O2 -march=native)
leysim_models(bench_models_o3_native -O3 -march=native)
set(tuned_models bench_models_o3 bench_models_o2_native bench_models_o3_native)
set_target_properties(${tuned_models} PROPERTIES EXCLUDE_FROM_ALL ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(leysim_bench ${sources} ${PROJECT_SOURCE_DIR}/cli/files/sources.cpp)
leysim_configure(leysim_bench)
leysim_use_mimalloc(leysim_bench)
target_link_libraries(leysim_bench PRIVATE leysim_analysis benchmark::benchmark Boost::headers)
target_compile_definitions(leysim_bench PRIVATE LEYSIM_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(leysim_bench bench_models)

add_custom_target(benchmarks)
add_dependencies(benchmarks leysim leysim_bench ${tuned_models})

add_test(NAME bench_baselines COMMAND leysim_bench --check-baselines
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
