#!/usr/bin/env python3
"""Compares Pinhole with F3D and prints the tables of docs/performance.md. Needs f3d and Xvfb."""

import argparse
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import formats
import models
from measure import Cost, Program, best_of, virtual_display


@dataclass(frozen=True)
class Bench:
    pinhole: Path
    folder: Path
    runs: int

    def ours(self, model: Path) -> Program:
        picture = f"{model}.pinhole.png"
        return Program([str(self.pinhole), "render", str(model), "-o", picture, "--set", "antialias=false"])

    def peer(self, model: Path, display: str) -> Program:
        picture = f"{model}.f3d.png"
        command = ["f3d", str(model), "--dry-run", "--resolution=1280,720", f"--output={picture}"]
        if model.name.startswith(models.switching.__name__):
            command.append("--geometry-only")  # With materials, a tenth of this file takes F3D over a minute.
        return Program(command, display)


CASES: list[tuple[str, models.Maker, int]] = [
    ("Scan, 1.6 M triangles", models.scan, 1_600_000),
    ("Teapot, 6,400 triangles", models.teapot, 6_400),
    ("0.8 M `v/vt/vn` quads, 2048² texture", models.textured, 1_600_000),
    ("The scan in 20,000 groups", models.groups, 1_600_000),
    ("The scan with a `usemtl` before every face", models.switching, 1_600_000),
    ("One concave polygon of 100,000 corners", models.polygon, 100_000),
]

FORMATS: list[tuple[str, formats.Writer, int]] = [
    ("The scan as binary STL", formats.scan_stl, 1_600_000),
    ("The scan as binary PLY", formats.scan_ply, 1_600_000),
    ("The scan as GLB, with normals", formats.scan_glb, 1_600_000),
    ("GLB of 5,000 nodes and meshes", formats.nodes_glb, 5_000),
    ("Four 8192² PNG textures of noise", formats.textures_obj, 8192),
]


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    print("|---" * len(cells) + "|")


def shown(cost: Cost) -> str:
    return cost.failure or f"{cost.seconds:.2f} s, {cost.mebibytes:.0f} MiB"


def ratios(cost: Cost, other: Cost) -> tuple[str, str]:
    if cost.failure or other.failure:
        return "", ""
    return f"{cost.seconds / other.seconds:.2f}", f"{cost.mebibytes / other.mebibytes:.2f}"


def against_peer(bench: Bench, cases: list[tuple[str, Path]]) -> None:
    heading("Model", "File", "Pinhole", "F3D", "Time ratio", "Memory ratio")
    with virtual_display() as display:
        for title, model in cases:
            ours, peer = best_of(bench.runs, [bench.ours(model), bench.peer(model, display)])
            row(title, f"{model.stat().st_size / 1e6:.1f} MB", shown(ours), shown(peer), *ratios(ours, peer))


def load(bench: Bench) -> None:
    """From an OBJ file to a PNG, against F3D."""
    against_peer(bench, [(title, models.model(bench.folder, maker, size)) for title, maker, size in CASES])


def other_formats(bench: Bench) -> None:
    """From the other formats, and from large textures, to a PNG, against F3D."""
    against_peer(bench, [(title, formats.model(bench.folder, writer, size)) for title, writer, size in FORMATS])


def scaling(bench: Bench) -> None:
    """The same models at ten times the size."""
    heading("Model", "As above", "Ten times the size", "Time ratio", "Memory ratio")
    for title, maker, size in CASES:
        programs = [bench.ours(models.model(bench.folder, maker, size * factor)) for factor in (1, 10)]
        small, large = best_of(bench.runs, programs)
        row(title, shown(small), shown(large), *ratios(large, small))


SECTIONS = {"load": load, "formats": other_formats, "scaling": scaling}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, help="print just this table")
    parser.add_argument("--pinhole", type=Path, default=models.ROOT / "build/pinhole", help="the binary to measure")
    parser.add_argument("--folder", type=Path, default=models.ROOT / "build/bench",
                        help="where the models (4 GB) and the pictures are kept")
    parser.add_argument("--runs", type=int, default=5, help="runs of each program, of which the quickest counts")
    arguments = parser.parse_args()
    if not arguments.pinhole.exists():
        sys.exit(f"There is no {arguments.pinhole}; build it with scripts/run --version.")
    if not (shutil.which("f3d") and shutil.which("Xvfb")):
        sys.exit("The benchmark needs the packages f3d and xvfb.")
    bench = Bench(arguments.pinhole.resolve(), arguments.folder, arguments.runs)
    for name, section in SECTIONS.items():
        if arguments.only in (None, name):
            print(f"\n{section.__doc__} Best of {bench.runs}; {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}.\n")
            section(bench)


if __name__ == "__main__":
    main()
