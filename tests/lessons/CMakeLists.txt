pinhole_test(lessons pinhole_app)
