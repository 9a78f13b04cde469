foreach(room embedded geometry import)
  add_subdirectory(${room})
endforeach()
