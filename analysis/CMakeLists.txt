find_package(cereal CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB CONFIG REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

leysim_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded_page.cpp embedded_page report/assets)

leysim_library(leysim_analysis ${CMAKE_CURRENT_BINARY_DIR}/embedded_page.cpp)
leysim_optimise_lightly(leysim_analysis)
leysim_compile_in_batches(leysim_analysis 46)
target_link_libraries(
  leysim_analysis
  PUBLIC leysim_sim nlohmann_json::nlohmann_json
  PRIVATE Boost::headers cereal::cereal Eigen3::Eigen Fontconfig::Fontconfig PkgConfig::utf8proc
          TBB::tbb)
