pinhole_room(glsl PUBLIC pinhole_scene PRIVATE pinhole_embedded)
