leysim_test(rules nlohmann_json::nlohmann_json)
