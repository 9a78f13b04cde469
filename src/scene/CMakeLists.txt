pinhole_room(scene PUBLIC pinhole_geometry deps::fmt PRIVATE pinhole_embedded deps::json deps::muparser deps::libdeflate)
