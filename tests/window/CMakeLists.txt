add_test(NAME Window.RealEvents COMMAND xvfb-run -a -s "-screen 0 1600x900x24" ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh
                                        $<TARGET_FILE:pinhole>)
set_tests_properties(Window.RealEvents PROPERTIES TIMEOUT 400)
