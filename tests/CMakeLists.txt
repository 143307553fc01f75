find_package(Catch2 REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
leysim_configure(test_support)
target_link_libraries(test_support PUBLIC leysim_sim Catch2::Catch2 rapidcheck Boost::headers)
target_compile_options(test_support PRIVATE -O0)
if(Catch2_VERSION VERSION_LESS 3)
  target_compile_definitions(test_support PUBLIC LEYSIM_CATCH_2)
endif()
set_source_files_properties(support/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(support/workspace.cpp PROPERTIES COMPILE_DEFINITIONS
  "LEYSIM_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";LEYSIM_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# The sanitizers are slow, and reserve more memory than a test's cap allows.
set(selection $<$<CONFIG:Sanitize>:~[many_trials]~[no_sanitizer]>)

# One test program, test_FOLDER, from the sources in tests/FOLDER. Further arguments are libraries.
function(leysim_test folder)
  string(REPLACE "/" "_" name "test_${folder}")
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  add_executable(${name} ${sources})
  leysim_configure(${name})
  # Test bodies are mostly macros, which take long to optimise and gain nothing from it.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  add_test(NAME ${name} COMMAND ${name} ${selection} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=20" LABELS catch)
endfunction()

# Each folder of tests says what it links in its own tests.cmake.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS tests.cmake)
foreach(suite IN LISTS suites)
  include(${suite})
endforeach()
