find_package(Catch2 REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(leysim_tests ${sources})
leysim_configure(leysim_tests)
leysim_compile_in_batches(leysim_tests 22)
# Test bodies are mostly macros, which take long to optimise or instrument and gain nothing from it.
target_compile_options(leysim_tests PRIVATE -O0 $<$<CONFIG:Sanitize>:-fno-sanitize=all>)
target_link_libraries(leysim_tests PRIVATE leysim_cli Catch2::Catch2 rapidcheck Boost::headers
                                           TBB::tbb)
target_compile_definitions(leysim_tests PRIVATE
  LEYSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LEYSIM_BINARY_DIR="${PROJECT_BINARY_DIR}"
  $<$<TARGET_EXISTS:leysim_mpi>:LEYSIM_HAS_MPI>)
# The parser and support/program_builder.h each have a `Term`.
set_source_files_properties(support/catch_main.cpp rules/language_test.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(leysim_tests leysim)
if(Catch2_VERSION VERSION_LESS 3)
  target_compile_definitions(leysim_tests PRIVATE LEYSIM_CATCH_2)
else()
  set(catch_flags --allow-running-no-tests)
endif()

# The sanitizers are slow, and reserve more memory than a test's cap allows.
set(selection $<$<CONFIG:Sanitize>:~[many_trials]~[no_sanitizer]>)

# Each FOLDER/NAME_test.cpp is the test FOLDER/NAME. Catch picks it by its file's name alone.
list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
  string(REPLACE "_test.cpp" "" name ${name})
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND leysim_tests ${catch_flags} --filenames-as-tags "[#${stem}]${selection}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=20" LABELS catch)
endforeach()

# Debian's own Python, which is the one that has python3-selenium.
add_test(NAME report/browser
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/report/browser_test.py $<TARGET_FILE:leysim>)

add_test(NAME cli/formats
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/cli/formats_test.py $<TARGET_FILE:leysim>)

foreach(name IN ITEMS answers codes)
  add_test(NAME answers/${name}
           COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/answers/${name}_test.py
                   $<TARGET_FILE:leysim>)
endforeach()

if(LEYSIM_FUZZ)
  # The one parser outside rules/ is named here, to spare building the rest with the instrumentation.
  add_executable(fuzzer fuzz/targets.cpp ${PROJECT_SOURCE_DIR}/analysis/gate/expectations.cpp)
  leysim_configure(fuzzer)
  target_link_libraries(fuzzer PRIVATE leysim_rules Boost::headers -fsanitize=fuzzer)
endif()

foreach(part Figures Names Commands Checkpoints Outputs)
  add_test(NAME release/${part}
           COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/release/release_test.py
                   $<TARGET_FILE:leysim> ${part})
endforeach()

# They drive what scripts/workbench builds.
foreach(part toml work keeping screens same)
  add_test(NAME workbench/${part} COMMAND node ${PROJECT_SOURCE_DIR}/web/tests/${part}.test.js)
  set_tests_properties(workbench/${part} PROPERTIES ENVIRONMENT LEYSIM=$<TARGET_FILE:leysim>
                                                    LABELS workbench)
endforeach()

# These play hundreds of scenarios, which takes too long under the sanitizers.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  foreach(part Invariants Effects Warnings)
    add_test(NAME properties/${part}
             COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/properties/properties_test.py
                     $<TARGET_FILE:leysim> ${part})
  endforeach()
  foreach(part Monsters Spells Templates FairTactics Slips UsersNames)
    add_test(NAME table/${part}
             COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/table/table_test.py
                     $<TARGET_FILE:leysim> ${part})
  endforeach()
  foreach(part Exploits Findings Commands)
    add_test(NAME audit/${part}
             COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/audit/audit_test.py
                     $<TARGET_FILE:leysim> ${part})
  endforeach()
endif()
file(GLOB scripts CONFIGURE_DEPENDS reading/*_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM stem)
  string(REPLACE "_test" "" name ${stem})
  add_test(NAME reading/${name} COMMAND /usr/bin/python3 -B ${script} $<TARGET_FILE:leysim>)
endforeach()
