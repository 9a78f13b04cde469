pinhole_room(desktop PUBLIC pinhole_app PRIVATE deps::glfw)
