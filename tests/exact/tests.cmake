leysim_test(exact)
