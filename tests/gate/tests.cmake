leysim_test(gate leysim_analysis)
