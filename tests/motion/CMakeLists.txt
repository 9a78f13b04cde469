pinhole_test(motion pinhole_app)
