foreach(room embedded platform geometry import scene glsl pipeline speed overlay homework gl render ui app shell)
  add_subdirectory(${room})
endforeach()
