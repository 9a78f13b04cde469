pinhole_room(speed PUBLIC pinhole_pipeline PRIVATE deps::meshoptimizer)
pinhole_hot(speed)
