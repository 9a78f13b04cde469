foreach(room embedded platform geometry import scene pipeline speed overlay gl render ui app shell)
  add_subdirectory(${room})
endforeach()
