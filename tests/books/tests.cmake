leysim_test(books nlohmann_json::nlohmann_json)
