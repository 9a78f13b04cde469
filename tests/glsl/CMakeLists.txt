pinhole_test(glsl pinhole_app)

# Each test runs by itself on strict ES 3.0; then all run once more on a desktop core context.
add_test(NAME Glsl.OnACoreContext COMMAND glsl_test --gtest_brief=1 --gtest_filter=-*Glslang*)
set_tests_properties(Glsl.OnACoreContext PROPERTIES ENVIRONMENT PINHOLE_TEST_CORE=1 TIMEOUT 600)
