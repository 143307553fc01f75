find_package(Eigen3 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/threefry.h REQUIRED)

leysim_library(leysim_sim)
target_include_directories(leysim_sim SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(leysim_sim PUBLIC leysim_rules
                      PRIVATE Eigen3::Eigen hwy::hwy TBB::tbb Boost::headers)
