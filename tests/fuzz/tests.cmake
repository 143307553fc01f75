leysim_test(fuzz leysim_analysis)

if(LEYSIM_FUZZ)
  add_executable(fuzzer fuzz/targets.cpp)
  leysim_configure(fuzzer)
  target_link_libraries(fuzzer PRIVATE leysim_analysis -fsanitize=fuzzer)
endif()
