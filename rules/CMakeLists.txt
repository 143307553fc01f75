find_package(tomlplusplus REQUIRED)
find_library(LEYSIM_UTF8PROC utf8proc REQUIRED)

leysim_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded_books.cpp embedded_books books)
leysim_embed(${CMAKE_CURRENT_BINARY_DIR}/released_names.cpp released_names released)
leysim_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded_bestiary.cpp embedded_bestiary bestiary)

leysim_library(leysim_rules ${CMAKE_CURRENT_BINARY_DIR}/embedded_bestiary.cpp
               ${CMAKE_CURRENT_BINARY_DIR}/embedded_books.cpp
               ${CMAKE_CURRENT_BINARY_DIR}/released_names.cpp)
leysim_optimise_fully(leysim_rules)
target_link_libraries(leysim_rules PUBLIC fmt::fmt PRIVATE tomlplusplus::tomlplusplus Boost::headers
                      ${LEYSIM_UTF8PROC})
