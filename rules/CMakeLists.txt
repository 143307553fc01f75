find_package(tomlplusplus REQUIRED)

leysim_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded_books.cpp embedded_books books)

leysim_library(leysim_rules ${CMAKE_CURRENT_BINARY_DIR}/embedded_books.cpp)
target_link_libraries(leysim_rules PUBLIC fmt::fmt PRIVATE tomlplusplus::tomlplusplus Boost::headers)
