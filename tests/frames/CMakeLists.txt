pinhole_test(frames pinhole_app)
