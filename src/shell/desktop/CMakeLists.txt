pinhole_room(desktop PUBLIC pinhole_app pinhole_native PRIVATE deps::glfw)
