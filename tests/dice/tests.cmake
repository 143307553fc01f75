leysim_test(dice)
