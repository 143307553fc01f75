leysim_test(rules/ir)
