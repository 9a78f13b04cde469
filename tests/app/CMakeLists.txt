pinhole_test(app pinhole_app)
