# A build of its own, which scripts/android-test drives: the Android library for this computer, and its replay in a JVM.
cmake_minimum_required(VERSION 3.22)
project(PinholeOnJvm LANGUAGES C CXX)

set(PINHOLE_ANDROID_SHELL ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# The C++ runtime is linked in, as by the NDK. Otherwise the JVM's libstdc++ would throw what libc++ then frees.
add_link_options(-static-libstdc++)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)
add_subdirectory(${root} pinhole)

add_library(device SHARED device.cpp)
target_include_directories(device PRIVATE $<TARGET_PROPERTY:pinhole_android,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(device PRIVATE $<TARGET_PROPERTY:pinhole_android,INTERFACE_COMPILE_DEFINITIONS>)
target_link_libraries(device PRIVATE pinhole_scene EGL)
target_link_options(device PRIVATE LINKER:--version-script=${root}/src/shell/android/exports.map LINKER:--as-needed)
pinhole_warnings(device)

find_package(Java REQUIRED COMPONENTS Runtime Development)
include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS -encoding UTF-8 -Xlint:all,-path -Werror)
add_jar(replay Device.java Replay.java ${root}/android/app/src/main/java/org/pinhole/viewer/Bridge.java)

enable_testing()
add_test(NAME android.replay
         COMMAND ${Java_JAVA_EXECUTABLE} -Xcheck:jni -Djava.awt.headless=true -Djava.library.path=${PROJECT_BINARY_DIR}/lib
                 -cp ${PROJECT_BINARY_DIR}/replay.jar org.pinhole.viewer.Replay ${PROJECT_BINARY_DIR}/replay)
# Most of what -Xcheck:jni finds is only a warning.
set_tests_properties(android.replay PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "WARNING;FATAL ERROR"
                                               ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=3.0)
