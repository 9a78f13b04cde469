file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pinhole ${sources})
target_link_libraries(pinhole PRIVATE pinhole_desktop deps::cli11 deps::json)
target_compile_definitions(pinhole PRIVATE PINHOLE_VERSION="${PROJECT_VERSION}")
set_target_properties(pinhole PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
pinhole_warnings(pinhole)
pinhole_use_precompiled(pinhole pinhole_headers)
# Parsing a command line takes no time, but optimising the parser does.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>
                                                SKIP_PRECOMPILE_HEADERS ON)

if(WIN32)
  configure_file(${PROJECT_SOURCE_DIR}/packaging/pinhole.rc.in pinhole.rc @ONLY)
  target_sources(pinhole PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/pinhole.rc)
endif()
if(MINGW)
  target_link_options(pinhole PRIVATE -static)  # So that the program is one file, with no compiler's DLLs beside it.
endif()
