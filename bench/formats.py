"""Writes the STL, PLY and glTF files that the load benchmark opens. The same arguments always give the same bytes."""

import json
import math
import struct
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from models import Ring, write_texture

Writer = Callable[[Path, int], Iterator[bytes]]


def triangles_of(ring: Ring) -> Iterator[tuple[int, int, int]]:
    for a, b, c, d in ring.quads():
        yield a - 1, b - 1, c - 1
        yield a - 1, c - 1, d - 1


def packed(layout: str, rows: Iterable[tuple[float, ...]]) -> bytes:
    return b"".join(struct.pack(layout, *row) for row in rows)


def scan_stl(_: Path, triangles: int) -> Iterator[bytes]:
    ring = Ring(triangles // 2)
    points = [struct.pack("<3f", *position) for position, _ in ring.points()]
    yield bytes(80) + struct.pack("<I", 2 * len(points))
    yield from (bytes(12) + points[a] + points[b] + points[c] + bytes(2) for a, b, c in triangles_of(ring))


def scan_ply(_: Path, triangles: int) -> Iterator[bytes]:
    ring = Ring(triangles // 2)
    count = ring.rows * ring.columns
    yield (f"ply\nformat binary_little_endian 1.0\nelement vertex {count}\nproperty float x\nproperty float y\n"
           f"property float z\nelement face {2 * count}\nproperty list uchar int vertex_indices\nend_header\n").encode()
    yield packed("<3f", (position for position, _ in ring.points()))
    yield packed("<B3i", ((3, *triangle) for triangle in triangles_of(ring)))


def glb(ring: Ring, nodes: list[dict[str, Any]], meshes: int) -> Iterator[bytes]:
    """The ring with normals, as exporters write it, as that many meshes. Node 0 is the root."""
    count = ring.rows * ring.columns
    parts = [packed("<3f", (position for position, _ in ring.points())),
             packed("<3f", (normal for _, normal in ring.points())), packed("<3I", triangles_of(ring))]
    vectors = {"componentType": 5126, "count": count, "type": "VEC3"}
    primitive = {"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2, "material": 0}
    text = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes,
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": meshes * [{"primitives": [primitive]}],
        "accessors": [{"bufferView": 0, **vectors, "min": [-1.5, -1.5, -0.5], "max": [1.5, 1.5, 0.5]},
                      {"bufferView": 1, **vectors},
                      {"bufferView": 2, "componentType": 5125, "count": 6 * count, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteOffset": 12 * count * i, "byteLength": len(part)}
                        for i, part in enumerate(parts)],
        "buffers": [{"byteLength": 48 * count}]}).encode()
    text += b" " * (-len(text) % 4)
    yield b"glTF" + struct.pack("<3I", 2, 28 + len(text) + 48 * count, len(text)) + b"JSON" + text
    yield struct.pack("<I", 48 * count) + b"BIN\0"
    yield from parts


def scan_glb(_: Path, triangles: int) -> Iterator[bytes]:
    return glb(Ring(triangles // 2), [{"mesh": 0}], 1)


def nodes_glb(_: Path, count: int) -> Iterator[bytes]:
    """A grid of rings of 64 triangles, each with a node and a mesh of its own."""
    side = math.ceil(math.sqrt(count))
    rings = [{"mesh": i, "translation": [3 * (i % side), 3 * (i // side), 0]} for i in range(count)]
    return glb(Ring(32), [{"children": list(range(1, count + 1))}, *rings], count)


def textures_obj(path: Path, side: int) -> Iterator[bytes]:
    """Four squares, each with an image of its own."""
    write_texture(path.with_suffix(".0.png"), side)
    for i in range(1, 4):
        path.with_suffix(f".{i}.png").write_bytes(path.with_suffix(".0.png").read_bytes())
    materials = (f"newmtl m{i}\nKd 1 1 1\nmap_Kd {path.stem}.{i}.png\n" for i in range(4))
    path.with_suffix(".mtl").write_text("".join(materials))
    yield f"mtllib {path.stem}.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n".encode()
    for i in range(4):
        yield from (f"v {i % 2 + x} {i // 2 + y} 0\n".encode() for x, y in ((0, 0), (1, 0), (1, 1), (0, 1)))
        yield f"usemtl m{i}\nf {' '.join(f'{4 * i + k}/{k}' for k in range(1, 5))}\n".encode()


def model(folder: Path, writer: Writer, size: int) -> Path:
    """The file of that kind and size in `folder`, written unless it is there. The writer's name ends in the format."""
    kind, ending = writer.__name__.split("_")
    path = folder / f"{kind}-{size}.{ending}"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with path.with_suffix(".part").open("wb") as file:
            file.writelines(writer(path, size))
        path.with_suffix(".part").rename(path)
    return path
