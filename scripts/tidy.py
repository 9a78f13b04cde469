#!/usr/bin/env python3
"""Runs clang-tidy on sources, with the options of the first build that has them: tidy.py BUILD[,BUILD] FILE...

Nearly all of clang-tidy's time goes on the library headers that every source includes anew. So the sources of a folder
are checked together, through a generated file that includes them all. Those whose private names clash with a
neighbour's are moved to a further batch. A source alone in its batch is checked as it is.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILE_ERROR = re.compile(r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$", re.MULTILINE)
# A check that only looks at the file that clang-tidy is given.
MAIN_FILE_CHECK = "misc-unused-using-decls"
USING_DECLARATION = re.compile(r"^\s*using [\w:]*::(\w+);", re.MULTILINE)
COMMENT_OR_STRING = re.compile(r'//.*|"(?:\\.|[^"\\\n])*"')


@dataclass(frozen=True)
class Batch:
    flags: tuple[str, ...]
    sources: tuple[Path, ...]


def flags_of(command: str) -> tuple[str, ...]:
    """The options that bear on what the code means."""
    words = shlex.split(command)
    return tuple(word for before, word in zip(words, words[1:])
                 if word.startswith(("-D", "-I", "-std=", "-isystem")) or before == "-isystem")


def tidy(batch: Batch, *options: str) -> "subprocess.CompletedProcess[str]":
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as together:
        for source in batch.sources:
            together.write(f'#include "{source}"  // NOLINT(bugprone-suspicious-include)\n')
        together.flush()
        main = together.name if len(batch.sources) > 1 else str(batch.sources[0])
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", *options, main, "--", *batch.flags]
        return subprocess.run([*command, "-ferror-limit=0"], capture_output=True, text=True, errors="replace")


def may_have_unused_using(source: Path) -> bool:
    """Whether a using-declaration brings in a name that the code never writes unqualified."""
    code = COMMENT_OR_STRING.sub("", source.read_text(encoding="utf-8"))
    return any(not re.search(rf"(?<![\w:.]){name}\b", code) for name in USING_DECLARATION.findall(code))


def check(batch: Batch) -> list[str]:
    """The findings in a batch."""
    if len(batch.sources) > 1 and (parsed := tidy(batch, f"--checks=-*,{MAIN_FILE_CHECK}")).returncode != 0:
        clashing = {Path(name) for name in COMPILE_ERROR.findall(parsed.stdout)} & set(batch.sources[1:])
        later = clashing or set(batch.sources[1::2])
        parts = [tuple(source for source in batch.sources if (source in later) == side) for side in (False, True)]
        return [finding for part in parts for finding in check(Batch(batch.flags, part))]
    results = [tidy(batch)]
    if len(batch.sources) > 1:
        results += [tidy(Batch(batch.flags, (source,)), f"--checks=-*,{MAIN_FILE_CHECK}") for source in batch.sources
                    if may_have_unused_using(source)]
    return [result.stdout or result.stderr for result in results if result.returncode != 0]


def main() -> int:
    if len(sys.argv) < 3:
        print(__doc__, file=sys.stderr)
        return 2
    databases = [Path(folder, "compile_commands.json") for folder in reversed(sys.argv[1].split(","))]
    flags = {Path(entry["file"]).resolve(): flags_of(entry["command"]) for database in databases if database.exists()
             for entry in json.loads(database.read_text(encoding="utf-8"))}
    folders: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    unbuilt: list[str] = []
    for source in (Path(name).resolve() for name in sys.argv[2:]):
        if source in flags:
            folders[source.parent, flags[source]].append(source)
        else:
            unbuilt.append(f"{source}: cannot be checked, since no build compiles it; run scripts/test first\n")
    batches = [Batch(options, tuple(sources)) for (_, options), sources in folders.items()]
    batches.sort(key=lambda batch: -len(batch.sources))
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))) as pool:
        findings = unbuilt + [finding for found in pool.map(check, batches) for finding in found]
    print(*findings, sep="", end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
