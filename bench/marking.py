#!/usr/bin/env python3
"""Times `pinhole mark` on a Moodle zip of a class: ten exercises each, two of them shaders.

Every student's shaders differ, and the driver's cache is off, so each is compiled anew.
"""
import argparse
import csv
import json
import os
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def sheet() -> dict[str, Any]:
    """The vertex sheet, with the last two exercises that the shading sheet has: a match and a shader."""
    vertex, shading = (json.loads((ROOT / "assets/sheets" / name).read_text(encoding="utf-8"))
                       for name in ("1-vertex.json", "5-shading.json"))
    return {**vertex, "steps": vertex["steps"] + shading["steps"][-2:]}


def hand_in(pinhole: str, lesson: Path, number: int) -> dict[str, Any]:
    """One in five has a wrong view matrix, and one in fifty an endless loop."""
    student = f"s{number:04}"
    solved = subprocess.run([pinhole, "solve", lesson, "--student", student], check=True, capture_output=True)
    answers = {entry["id"]: entry["answer"] for entry in json.loads(solved.stdout)}
    own = f"{1 + number * 1e-6:.6f}"
    answers["vertex-shader"] = answers["vertex-shader"].replace("vColor = color", f"vColor = color * {own}")
    answers["phong-shader"] = answers["phong-shader"].replace("ambientLight * ka", f"ambientLight * ka * {own}")
    if number % 5 == 0:
        answers["view"] = [answers["view"][i % 4 * 4 + i // 4] for i in range(16)]
    if number % 50 == 0:
        answers["phong-shader"] = answers["phong-shader"].replace("  vec3 N", "  while (L.x < 2.0) L *= 0.5;\n  vec3 N")
    return {"student": student, "answers": answers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pinhole", default=str(ROOT / "build/pinhole"))
    parser.add_argument("--students", type=int, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        lesson, uploads, marks = (Path(name) / file for file in ("sheet.json", "moodle.zip", "marks.csv"))
        lesson.write_text(json.dumps(sheet()), encoding="utf-8")
        with zipfile.ZipFile(uploads, "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(options.students):
                archive.writestr(f"Student {number}_{number}_assignsubmission_file_/hand-in.json",
                                 json.dumps(hand_in(options.pinhole, lesson, number)))
        start = time.perf_counter()
        subprocess.run([options.pinhole, "mark", lesson, uploads, "-o", marks], check=True,
                       env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"})
        seconds = time.perf_counter() - start
        with marks.open(encoding="utf-8-sig", newline="") as table:
            totals = [float(row["total"]) for row in csv.DictReader(table)]
    wanted = [16 - 2 * (number % 5 == 0) - 3 * (number % 50 == 0) for number in range(options.students)]
    if totals != wanted:
        raise SystemExit("the marks are wrong")
    print(f"{options.students} students in {seconds:.1f} s on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
