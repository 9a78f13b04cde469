# Two modules. The page runs `app`. Its workers run `worker`, which has the file readers, and is fetched after the first
# frame.
add_executable(web_app bridge.cpp browser.cpp page_storage.cpp webgl.cpp worker_jobs.cpp)
target_link_libraries(web_app PRIVATE pinhole_app)
target_link_options(web_app PRIVATE -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                                    -sGL_ENABLE_GET_PROC_ADDRESS -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
                                    -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sEXPORTED_RUNTIME_METHODS=GL)
# A browser fetches and compiles whole functions, so one that seldom runs must not end up inside its only caller.
# scripts/web tells the compiler the same.
target_link_options(web_app PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
target_link_options(web_app PRIVATE -sALLOW_TABLE_GROWTH)  # Each cut of web/build/split.js lengthens it.

add_executable(web_worker worker.cpp worker_codecs.cpp page_storage.cpp)
target_link_libraries(web_worker PRIVATE pinhole_app)
target_link_options(web_worker PRIVATE -sENVIRONMENT=worker -O2)

foreach(module app worker)
  set_target_properties(web_${module} PROPERTIES OUTPUT_NAME ${module} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  pinhole_warnings(web_${module})
  pinhole_use_precompiled(web_${module} pinhole_headers)
  target_compile_options(web_${module} PRIVATE -Wno-c++26-extensions)  # For message.h.
  target_link_options(web_${module} PRIVATE --no-entry -Wno-version-check -lembind -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0
                      -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB
                      -sINCOMING_MODULE_JS_API=instantiateWasm)
  # Each growth of the memory sets off the browser's garbage collector, and pages that are not touched cost nothing.
  target_link_options(web_${module} PRIVATE -sMEMORY_GROWTH_GEOMETRIC_STEP=1 -sMEMORY_GROWTH_GEOMETRIC_CAP=256MB)
endforeach()
add_custom_target(pinhole_web DEPENDS web_app web_worker)

# All is made as small as it can be, but for the code that visits every byte, vertex or texel.
foreach(target pinhole_geometry pinhole_import pinhole_speed meshoptimizer stb_image)
  target_compile_options(${target} PRIVATE -O3 -finline-functions)
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)  # Clang's serves one level only.
endforeach()
target_compile_options(imgui PRIVATE -w)
foreach(target pinhole_pipeline libdeflate)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
