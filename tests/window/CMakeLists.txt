add_test(NAME Window.RealEvents COMMAND xvfb-run -a -s "-screen 0 1600x900x24" ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh
                                        $<TARGET_FILE:pinhole>)
add_test(NAME Window.Monitors COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/monitors_test.sh $<TARGET_FILE:pinhole>)
set_tests_properties(Window.RealEvents Window.Monitors PROPERTIES TIMEOUT 400)
