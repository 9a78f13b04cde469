pinhole_test(placement pinhole_desktop)

set(xvfb xvfb-run -a -s "-screen 0 1600x900x24")
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME Window.RealEvents COMMAND ${xvfb} ${here}/window_test.sh $<TARGET_FILE:pinhole>)
add_test(NAME Window.Monitors COMMAND ${here}/monitors_test.sh $<TARGET_FILE:pinhole>)
add_test(NAME Window.Wayland COMMAND ${xvfb} ${here}/wayland_test.sh $<TARGET_FILE:pinhole>)
set_tests_properties(Window.RealEvents Window.Monitors Window.Wayland PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT PINHOLE_SOURCES AND NOT VCPKG_TOOLCHAIN)  # GLFW is a shared library.
  add_library(broken_es_driver MODULE mock/broken_es_driver.cpp)
  target_link_libraries(broken_es_driver PRIVATE deps::glfw ${CMAKE_DL_LIBS})
  pinhole_warnings(broken_es_driver)
  add_test(NAME Window.BrokenDriver COMMAND ${xvfb} ${here}/broken_driver_test.sh $<TARGET_FILE:pinhole> $<TARGET_FILE:broken_es_driver>)
  set_tests_properties(Window.BrokenDriver PROPERTIES TIMEOUT 400)
endif()
