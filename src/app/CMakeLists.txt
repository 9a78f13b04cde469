pinhole_room(app PUBLIC pinhole_render pinhole_ui pinhole_import PRIVATE deps::json)
