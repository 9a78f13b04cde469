# Gives a target the project's warnings.
function(pinhole_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${PINHOLE_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             $<$<BOOL:${PINHOLE_WERROR}>:-Werror>)
  endif()
  # -Wdangling-reference fires on any function that takes a temporary and returns a reference to something else.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    target_compile_options(${target} PRIVATE -Wno-dangling-reference)
  endif()
endfunction()

# Makes the current folder's sources the library pinhole_<name>. Further arguments go to target_link_libraries.
function(pinhole_room name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(pinhole_${name} STATIC ${sources})
  target_include_directories(pinhole_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  if(ARGN)
    target_link_libraries(pinhole_${name} ${ARGN})
  endif()
  pinhole_warnings(pinhole_${name})
  if(NOT name STREQUAL "embedded")  # Its sources are arrays of bytes.
    pinhole_use_precompiled(pinhole_${name} pinhole_headers)
  endif()
endfunction()

# Compiles a room with -O3, whose inlining and vectorising speed up loops over every byte, vertex or texel.
function(pinhole_hot name)
  if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT MSVC)
    target_compile_options(pinhole_${name} PRIVATE -O3)
  endif()
endfunction()
