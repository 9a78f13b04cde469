pinhole_test(import pinhole_import deps::json)
