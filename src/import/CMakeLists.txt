pinhole_room(import PUBLIC pinhole_geometry PRIVATE deps::fmt deps::libdeflate deps::stb deps::tinyobjloader deps::utfcpp)

# These loop over every byte of a file or a picture, and gain from the inlining that -O2 holds back.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT MSVC)
  set_source_files_properties(tinyobj.cpp obj_piece.cpp png.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()
