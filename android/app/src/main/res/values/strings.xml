<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name">Pinhole</string>
    <string name="files_or_folder">A model needs its materials and textures, and a scene its models. Pick them all together, or the folder that holds them.</string>
    <string name="files">Files</string>
    <string name="folder">A folder</string>
    <string name="no_picker">This device has no file picker.</string>
    <string name="stopped">Pinhole cannot go on</string>
</resources>
