leysim_test(manual)
target_compile_definitions(test_manual PRIVATE LEYSIM_BINARY_DIR="${PROJECT_BINARY_DIR}")
