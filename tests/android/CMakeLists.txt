# The replay in a JVM needs another compiler, and so is a build of its own: see jvm/.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/src/shell/android shell)
pinhole_test(android pinhole_android)

find_package(Python3 REQUIRED)
add_test(NAME android.package COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py)
