add_subdirectory(desktop)
add_subdirectory(cli)
