pinhole_room(platform PUBLIC Threads::Threads)
