pinhole_test(render pinhole_app)

# Each test runs by itself on strict ES 3.0; then all run once more on a desktop core context.
add_test(NAME Render.OnACoreContext COMMAND render_test --gtest_brief=1 --gtest_filter=-*Glslang*)
set_tests_properties(Render.OnACoreContext PROPERTIES ENVIRONMENT PINHOLE_TEST_CORE=1 TIMEOUT 600)
