pinhole_room(pipeline PUBLIC pinhole_scene)
