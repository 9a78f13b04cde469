include(GoogleTest)

# Optimising the tests' own code costs more time than it saves.
set(unoptimised $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
pinhole_precompile(pinhole_test_headers HEADERS <gmock/gmock.h> LIBRARIES deps::googletest OPTIONS ${unoptimised})

add_library(pinhole_test_threads OBJECT threads.cpp)
target_link_libraries(pinhole_test_threads PUBLIC pinhole_native)

# Makes the current folder's sources the test program <name>_test, linked to the further arguments.
function(pinhole_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_test PRIVATE PINHOLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE deps::googletest pinhole_test_threads ${ARGN})
  target_compile_options(${name}_test PRIVATE ${unoptimised})
  pinhole_use_precompiled(${name}_test pinhole_test_headers)
  pinhole_warnings(${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
