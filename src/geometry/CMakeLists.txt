pinhole_room(geometry PUBLIC deps::glm Threads::Threads PRIVATE pinhole_embedded deps::meshoptimizer)
pinhole_hot(geometry)
