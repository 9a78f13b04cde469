# The tests of a desktop build add this folder too, for all but the shared library.
pinhole_room(android PUBLIC pinhole_app pinhole_native)
if(NOT ANDROID)
  find_package(Java REQUIRED COMPONENTS Development)
  file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
  get_filename_component(jdk ${javac}/../.. ABSOLUTE)
  target_include_directories(pinhole_android SYSTEM PUBLIC ${jdk}/include ${jdk}/include/linux)
endif()

if(PINHOLE_SHELL STREQUAL "android")
  # Only the Java_ functions are exported, so the linker drops whatever they do not reach.
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  add_library(pinhole_jni SHARED $<TARGET_OBJECTS:pinhole_android>)
  target_link_libraries(pinhole_jni PRIVATE pinhole_app pinhole_native EGL)
  target_link_options(pinhole_jni PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined LINKER:--as-needed
                                          LINKER:--gc-sections LINKER:-z,max-page-size=16384)
  set_target_properties(pinhole_jni PROPERTIES OUTPUT_NAME pinhole LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
endif()
