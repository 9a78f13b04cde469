pinhole_test(soak pinhole_app)
