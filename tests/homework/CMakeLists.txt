pinhole_test(homework pinhole_app)
