pinhole_room(geometry PUBLIC deps::glm pinhole_platform PRIVATE pinhole_embedded deps::meshoptimizer)
pinhole_hot(geometry)
