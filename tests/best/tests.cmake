leysim_test(best nlohmann_json::nlohmann_json)
