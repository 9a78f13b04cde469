pinhole_room(ui PUBLIC pinhole_homework deps::imgui PRIVATE pinhole_embedded deps::qrcodegen)
