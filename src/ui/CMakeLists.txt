pinhole_room(ui PUBLIC pinhole_overlay deps::imgui PRIVATE pinhole_embedded deps::qrcodegen)
