pinhole_room(gl PUBLIC deps::glad deps::glm PRIVATE deps::imgui_opengl)
