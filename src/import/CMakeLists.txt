pinhole_room(import PUBLIC pinhole_geometry
             PRIVATE deps::fmt deps::libdeflate deps::minizip deps::stb deps::tinyobjloader deps::utfcpp)
pinhole_hot(import)
