pinhole_test(matrices pinhole_app)
