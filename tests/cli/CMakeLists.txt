pinhole_test(cli pinhole_scene pinhole_import deps::json)
add_dependencies(cli_test pinhole)
target_compile_definitions(cli_test PRIVATE PINHOLE_BINARY="$<TARGET_FILE:pinhole>")
