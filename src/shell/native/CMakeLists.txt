pinhole_room(native PUBLIC pinhole_platform)
