leysim_test(fuzz leysim_analysis)

if(LEYSIM_FUZZ)
  # The one parser outside rules/ is named here, to spare building the rest with the instrumentation.
  add_executable(fuzzer fuzz/targets.cpp ${PROJECT_SOURCE_DIR}/analysis/gate/expectations.cpp)
  leysim_configure(fuzzer)
  target_link_libraries(fuzzer PRIVATE leysim_rules Boost::headers -fsanitize=fuzzer)
endif()
