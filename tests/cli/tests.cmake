leysim_test(cli leysim_analysis)
add_dependencies(test_cli leysim)
