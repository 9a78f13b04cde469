pinhole_room(import PUBLIC pinhole_geometry
             PRIVATE deps::fmt deps::json deps::libdeflate deps::minizip deps::spng deps::stb deps::tinygltf
                     deps::tinyobjloader deps::utfcpp deps::webp)
pinhole_hot(import)
if(PINHOLE_SHELL STREQUAL "web")  # Its worker has decoders of its own.
  set_source_files_properties(codecs.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()  # Last, since Debian's static Draco has copies of stb_image and tinygltf, which must not be the ones that are linked.
  target_link_libraries(pinhole_import PRIVATE deps::draco deps::meshoptimizer)
endif()
