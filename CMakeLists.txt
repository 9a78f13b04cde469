cmake_minimum_required(VERSION 3.22)
project(Pinhole VERSION 0.1.0 DESCRIPTION "A viewer that shows the rendering pipeline at work" LANGUAGES C CXX)

option(PINHOLE_TESTS "Build the tests" OFF)
option(PINHOLE_WERROR "Treat warnings as errors" OFF)
option(PINHOLE_PINNED "Download the pinned dependencies even where the system has packages" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(MSVC)
  add_compile_options(/utf-8 /bigobj)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX)
endif()
set(PINHOLE_LICENCES ${PROJECT_BINARY_DIR}/licences)  # The recipes gather their libraries' licence texts here.

find_package(Threads REQUIRED)
include(cmake/rooms.cmake)
add_subdirectory(third_party)
add_subdirectory(src)

if(PINHOLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
