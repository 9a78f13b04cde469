pinhole_room(homework PUBLIC pinhole_overlay PRIVATE deps::json deps::libdeflate)
