# GLU is the reference for the camera's matrices. It needs a compatibility context, which EGL gives without a display.
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
pinhole_test(pipeline pinhole_app OpenGL::GLU OpenGL::OpenGL OpenGL::EGL)
