pinhole_test(scene pinhole_scene deps::json)
