pinhole_room(geometry PUBLIC deps::glm pinhole_platform PRIVATE pinhole_embedded)
pinhole_hot(geometry)
