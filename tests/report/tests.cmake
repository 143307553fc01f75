leysim_test(report leysim_analysis)
