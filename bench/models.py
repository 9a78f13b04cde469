"""Writes the OBJ files that the benchmarks open. The same arguments always give the same bytes."""

import itertools
import math
import random
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Point = tuple[float, float, float]
Quad = tuple[int, int, int, int]


def numbers(keyword: str, values: tuple[float, ...]) -> str:
    return keyword + " %.6f" * len(values) % values + "\n"


class Ring:
    """A closed, bumpy torus of about `quads` quads, with the noise of a scanner on it."""

    def __init__(self, quads: int) -> None:
        self.rows = round(math.sqrt(quads / 2))
        self.columns = 2 * self.rows

    def points(self) -> Iterator[tuple[Point, Point]]:
        """Positions, each with the normal of the smooth torus."""
        noise = random.Random(1)
        for row in range(self.rows):
            for column in range(self.columns):
                u, v = math.tau * column / self.columns, math.tau * row / self.rows
                tube = 0.4 + 0.04 * math.sin(9 * u) * math.sin(7 * v) + noise.gauss(0, 0.15 / self.rows)
                normal = (math.cos(v) * math.cos(u), math.cos(v) * math.sin(u), math.sin(v))
                yield (math.cos(u) + tube * normal[0], math.sin(u) + tube * normal[1], tube * normal[2]), normal

    def vertices(self) -> Iterator[str]:
        return (numbers("v", position) for position, _ in self.points())

    def quads(self) -> Iterator[Quad]:
        for row in range(self.rows):
            here, above = 1 + row * self.columns, 1 + (row + 1) % self.rows * self.columns
            for column in range(self.columns):
                right = (column + 1) % self.columns
                yield here + column, here + right, above + right, above + column

    def triangles(self) -> Iterator[str]:
        for a, b, c, d in self.quads():
            yield f"f {a} {b} {c}\n"
            yield f"f {a} {c} {d}\n"


def scan(_: Path, triangles: int) -> Iterator[str]:
    ring = Ring(triangles // 2)
    yield from ring.vertices()
    yield from ring.triangles()


def open_scan(_: Path, triangles: int) -> Iterator[str]:
    """The scan with a slit around it, so that it is drawn two-sided."""
    ring = Ring(triangles // 2)
    yield from ring.vertices()
    yield from itertools.islice(ring.triangles(), 2 * ring.columns, None)


def teapot(_: Path, triangles: int) -> Iterator[str]:
    lines = [line.split() for line in (ROOT / "assets/teapot.txt").read_text().splitlines() if line[0] != "#"]
    points, patches = lines[1:int(lines[0][0]) + 1], lines[int(lines[0][0]) + 1:]
    steps = round(math.sqrt(triangles / 2 / len(patches)))
    weights = [[math.comb(3, i) * (k / steps)**i * (1 - k / steps)**(3 - i) for i in range(4)]
               for k in range(steps + 1)]
    last = 0
    for patch in patches:
        for row, down in enumerate(weights):
            for column, across in enumerate(weights):
                x, y, z = (sum(down[i // 4] * across[i % 4] * float(points[int(index)][axis])
                               for i, index in enumerate(patch)) for axis in range(3))
                yield numbers("v", (x, z, -y))
                last += 1
                if row and column:
                    yield f"f {last - steps - 2} {last - steps - 1} {last}\nf {last - steps - 2} {last} {last - 1}\n"


def write_texture(path: Path, side: int) -> None:
    noise = random.Random(1)
    grain = bytes(96 + value % 32 for value in range(256))
    rows = b"".join(b"\0" + noise.randbytes(3 * side).translate(grain) for _ in range(side))
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND"]
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks))


def textured(path: Path, triangles: int) -> Iterator[str]:
    write_texture(path.with_suffix(".png"), 2048)
    path.with_suffix(".mtl").write_text(f"newmtl skin\nKd 1 1 1\nmap_Kd {path.stem}.png\n")
    yield f"mtllib {path.stem}.mtl\nusemtl skin\n"
    ring = Ring(triangles // 2)
    yield from ring.vertices()
    yield from (numbers("vt", (x / 3 + 0.5, y / 3 + 0.5)) for (x, y, _), _ in ring.points())
    yield from (numbers("vn", normal) for _, normal in ring.points())
    yield from ("f" + "".join(f" {i}/{i}/{i}" for i in quad) + "\n" for quad in ring.quads())


def groups(_: Path, triangles: int) -> Iterator[str]:
    ring = Ring(triangles // 2)
    yield from ring.vertices()
    yield from (face if i % 80 else f"g part{i // 80}\n{face}" for i, face in enumerate(ring.triangles()))


def switching(path: Path, triangles: int) -> Iterator[str]:
    path.with_suffix(".mtl").write_text("".join(f"newmtl m{i}\nKd {i / 8} 0.5 {1 - i / 8}\n" for i in range(8)))
    yield f"mtllib {path.stem}.mtl\n"
    ring = Ring(triangles // 2)
    yield from ring.vertices()
    yield from (f"usemtl m{i % 8}\n{face}" for i, face in enumerate(ring.triangles()))


def polygon(_: Path, corners: int) -> Iterator[str]:
    """One concave face: a flower with a ragged edge."""
    for i in range(corners):
        angle = math.tau * i / corners
        radius = 1000 + 300 * math.sin(12 * angle) + 5 * math.sin(angle * (corners // 20))
        yield numbers("v", (radius * math.cos(angle), radius * math.sin(angle), 0))
    yield "f " + " ".join(map(str, range(1, corners + 1))) + "\n"


Maker = Callable[[Path, int], Iterator[str]]


def model(folder: Path, maker: Maker, size: int) -> Path:
    """The file of that kind and size in `folder`, written unless it is there."""
    path = folder / f"{maker.__name__}-{size}.obj"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with path.with_suffix(".part").open("w", newline="\n") as file:
            file.writelines(maker(path, size))
        path.with_suffix(".part").rename(path)
    return path
