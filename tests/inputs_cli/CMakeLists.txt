pinhole_test(inputs_cli pinhole_import deps::json)
add_dependencies(inputs_cli_test pinhole)
target_compile_definitions(inputs_cli_test PRIVATE PINHOLE_BINARY="$<TARGET_FILE:pinhole>")
