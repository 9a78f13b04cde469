pinhole_room(embedded)

file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/*.json ${PROJECT_SOURCE_DIR}/assets/*.txt)
list(TRANSFORM names PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
list(APPEND names fonts/sans.ttf fonts/mono.ttf)
list(APPEND paths ${PINHOLE_SANS_FONT} ${PINHOLE_MONO_FONT})

foreach(name path IN ZIP_LISTS names paths)
  string(MAKE_C_IDENTIFIER "pinhole_${name}" symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${path} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${path} -DOUTPUT=${output} -DSYMBOL=${symbol}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  target_sources(pinhole_embedded PRIVATE ${output})
  string(APPEND rows "PINHOLE_EMBEDDED(\"${name}\", ${symbol})\n")
endforeach()
file(CONFIGURE OUTPUT embedded_files.inc CONTENT "${rows}" @ONLY)
target_include_directories(pinhole_embedded PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
