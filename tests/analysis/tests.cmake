leysim_test(analysis leysim_analysis)
