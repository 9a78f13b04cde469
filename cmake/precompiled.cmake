# Much of a first build goes on parsing the same library headers, so they are compiled once and shared. A compiler cache
# does better without that, and only GCC accepts a precompiled header in targets whose options differ.
set(precompile OFF)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(precompile ON)
endif()
option(PINHOLE_PRECOMPILE "Precompile the library headers" ${precompile})

# Makes the target <name>, which precompiles the common headers, further HEADERS of the LIBRARIES, with OPTIONS.
function(pinhole_precompile name)
  cmake_parse_arguments(arg "" "" "HEADERS;LIBRARIES;OPTIONS" ${ARGN})
  if(NOT PINHOLE_PRECOMPILE)
    return()
  endif()
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "// The precompiled header is all there is.\n")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PUBLIC deps::glm deps::fmt Threads::Threads ${arg_LIBRARIES})
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  pinhole_warnings(${name})  # -Wpedantic changes the predefined macros, which must match.
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numbers> <numeric>
    <optional> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
    <fmt/format.h> <glm/glm.hpp> ${arg_HEADERS})
endfunction()

function(pinhole_use_precompiled target name)
  if(PINHOLE_PRECOMPILE)
    target_link_libraries(${target} PRIVATE deps::glm deps::fmt)
    target_precompile_headers(${target} REUSE_FROM ${name})
    target_compile_options(${target} PRIVATE -Wno-error=invalid-pch)  # A file with options of its own goes without.
  endif()
endfunction()
