#!/usr/bin/env python3
"""Times frames and prints their tables in docs/performance.md. Needs python3-vtk9, Xvfb and xdotool."""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import formats
import models
from measure import virtual_display
from run import heading, row
from window import Screen, idle_share

BUDGET = 1000 / 30
DRAGS = {"camera_ms": "Orbit the camera", "observer_ms": "Orbit the observer", "morph_ms": "Morph",
         "probe_ms": "Drag the probe"}
OVERLAYS: dict[str, list[str]] = {
    "None": [],
    "Ground and shadow": ["shadow.show=true"],
    "Vertex normals": ["show.normals=vertex"],
    "Rays, axes, names, vanishing points": [f"show.{key}=true" for key in "rays object_axes names vanishing".split()],
    "A clipped triangle": ["show.clipping=true", "pick.triangle=0"],
    "Depth picture": ["view.picture=depth"],
    "Overdraw": ["view.picture=overdraw"],
    "Coarse raster": ["raster.coarse=true"],
    "Probe": ["probe.show=true", "probe.at=0.3,0.4"],
    "Edges": ["show.edges=true"],
    "Vertices": ["show.vertices=true"],
    "Triangle fates": ["show.fates=true"],
    "Flat shading": ["shading.mode=flat"],
}


@dataclass(frozen=True)
class Bench:
    pinhole: Path
    folder: Path
    runs: int
    extra: list[Path]
    figure: str

    def json(self, *words: object) -> Any:
        return json.loads(subprocess.check_output([self.pinhole, *map(str, words)]))

    def times(self, file: object, sets: list[str], frames: int, *more: object) -> Any:
        return self.json("bench", file, "--frames", frames, *(f"--set={text}" for text in sets), *more)

    def drags(self, report: Any) -> list[str]:
        return [f"{report[key][self.figure]:.0f}" if key in report else "" for key in DRAGS]

    def scan(self, triangles: int) -> Path:
        return models.model(self.folder, models.scan, triangles)


def peer(bench: Bench) -> None:
    """An orbit against VTK: the best run's median frame, in milliseconds."""
    heading("Model", "Triangles", "VTK", "`exact_ms`", "Ratio", "`moving_ms`", "Ratio")
    with virtual_display() as display:
        scans = [models.model(bench.folder, maker, triangles)
                 for maker in (models.scan, models.open_scan) for triangles in (69_000, 1_600_000)]
        for model in [*scans, *bench.extra]:
            reports, theirs = [], []
            for _ in range(bench.runs):
                reports.append(bench.times(model, ["antialias=false"], 60))
                command = ["/usr/bin/python3", str(models.ROOT / "bench/vtk_orbit.py"), str(model), "60",
                           json.dumps(reports[0])]
                printed = subprocess.check_output(command, env={**os.environ, "DISPLAY": display})
                theirs.append(json.loads(printed)[bench.figure])
            cells = [f"{min(theirs):.1f}"]
            for key in ("exact_ms", "moving_ms"):
                ours = min(report[key][bench.figure] for report in reports)
                cells += [f"{ours:.1f}", f"{ours / min(theirs):.2f}"]
            row(model.stem, f"{reports[0]['triangles']:,}", *cells)


def lessons(bench: Bench) -> None:
    """Whole frames with the interface: the slowest step of each lesson for each drag, in milliseconds."""
    heading("Lesson", "Steps", "Within 33 ms", *list(DRAGS.values())[:3])
    for lesson in bench.json("lessons"):
        steps = range(1, lesson["steps"] + 1)
        reports = [bench.times(f"lesson:{lesson['name']}", [], 7, "--with-ui", "--answer", "--step", n) for n in steps]
        times = [{key: step[key][bench.figure] for key in ["still_ms", *DRAGS] if key in step} for step in reports]
        slowest = [max((step.get(key, 0), n) for n, step in zip(steps, times)) for key in list(DRAGS)[:3]]
        row(lesson["name"], str(len(steps)), str(sum(max(step.values()) <= BUDGET for step in times)),
            *(f"{milliseconds:.0f} (step {n})" for milliseconds, n in slowest))


def overlays(bench: Bench) -> None:
    """Whole frames with the interface, in milliseconds: a teapot of 6,400 triangles / a scan of 1.6 M."""
    heading("Overlay", *DRAGS.values())
    pair = [models.model(bench.folder, models.teapot, 6_400), bench.scan(1_600_000)]
    for title, sets in OVERLAYS.items():
        small, huge = (bench.drags(bench.times(model, sets, 5, "--with-ui")) for model in pair)
        row(title, *(f"{a} / {b}" if a else "" for a, b in zip(small, huge)))


def crowd(folder: Path, model: str, detail: int) -> Path:
    objects = [{"model": f"builtin:{model}", "detail": detail, "position": [4 * (i % 40), 0, 4 * (i // 40)],
                "material": {"diffuse": [i % 7 / 7, 0.5, i % 3 / 3]}} for i in range(1000)]
    path = folder / f"crowd-{model}.json"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"pinhole": 1, "objects": objects, "view": {"layout": "split"}}))
    return path


def crowds(bench: Bench) -> None:
    """Whole frames with the interface for scenes of many parts, in milliseconds."""
    heading("Scene", "Triangles", *list(DRAGS.values())[:3])
    for title, file in [("The scan in 20,000 groups", models.model(bench.folder, models.groups, 1_600_000)),
                        ("1,000 cubes", crowd(bench.folder, "cube", 48)),
                        ("1,000 spheres", crowd(bench.folder, "sphere", 48)),
                        ("A GLB of 5,000 nodes", formats.model(bench.folder, formats.nodes_glb, 5_000))]:
        report = bench.times(file, [], 15, "--with-ui")
        row(title, f"{report['triangles']:,}", *bench.drags(report)[:3])


def window(bench: Bench) -> None:
    """The real window under Xvfb, watched through the X server."""
    heading("Opened", "First frame", "Orbit the camera", "Orbit the observer", "CPU when idle")
    cases: dict[str, list[str]] = {"The default scene": [], "Scan, 1.6 M triangles": [str(bench.scan(1_600_000))]}
    with virtual_display() as display:
        screen = Screen(display)
        for title, files in cases.items():
            starts = []
            for _ in range(2 * bench.runs):
                with screen.opened([str(bench.pinhole), *files]) as (_, seconds):
                    starts.append(seconds)
            with screen.opened([str(bench.pinhole), *files]) as (pid, _):
                deadline = time.monotonic() + 30
                while idle_share(pid, 0.5) > 0.05 and time.monotonic() < deadline:
                    pass
                rates = [screen.drag(x, 620, 3) for x in (880, 410)]
                time.sleep(2)
                row(title, f"{min(starts):.2f} s", *(f"{rate:.0f} frames/s" for rate in rates),
                    f"{idle_share(pid, 5):.1%}")


SECTIONS = {section.__name__: section for section in (peer, window, lessons, overlays, crowds)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, help="print just this table")
    parser.add_argument("--pinhole", type=Path, default=models.ROOT / "build/pinhole", help="the binary to measure")
    parser.add_argument("--folder", type=Path, default=models.ROOT / "build/bench", help="where the models are kept")
    parser.add_argument("--runs", type=int, default=3, help="runs against VTK, of which the quickest counts")
    parser.add_argument("--model", type=Path, action="append", default=[], help="one more OBJ file to time against VTK")
    parser.add_argument("--cpu", action="store_true",
                        help="give the CPU time of a frame over all threads, which other programs disturb less")
    arguments = parser.parse_args()
    if not arguments.pinhole.exists():
        sys.exit(f"There is no {arguments.pinhole}; build it with scripts/run --version.")
    bench = Bench(arguments.pinhole.resolve(), arguments.folder, arguments.runs, arguments.model,
                  "cpu" if arguments.cpu else "median")
    for name, section in SECTIONS.items():
        if arguments.only in (None, name):
            print(f"\n{section.__doc__} {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}.\n")
            section(bench)


if __name__ == "__main__":
    main()
