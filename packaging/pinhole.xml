<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/obj">
    <comment>OBJ 3D model</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.obj" weight="60"/>
  </mime-type>
  <mime-type type="model/gltf+json">
    <comment>glTF 3D model</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.gltf"/>
  </mime-type>
  <mime-type type="model/gltf-binary">
    <comment>Binary glTF 3D model</comment>
    <glob pattern="*.glb"/>
  </mime-type>
  <mime-type type="model/stl">
    <comment>STL 3D model</comment>
    <glob pattern="*.stl"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY 3D model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="application/vnd.off">
    <comment>OFF 3D model</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.off"/>
  </mime-type>
  <!-- Other JSON files stay with their own programs: a scene is told from them by its first key. -->
  <mime-type type="application/x-pinhole+json">
    <comment>Pinhole scene or lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="pinhole"/>
    <glob pattern="*.pinhole.json"/>
    <magic priority="60">
      <match type="string" value="&quot;pinhole&quot;:" offset="1:16"/>
    </magic>
  </mime-type>
</mime-info>
