pinhole_room(overlay PUBLIC pinhole_pipeline)
