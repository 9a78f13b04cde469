"""Watches and works a real window through the X server."""

import ctypes
import ctypes.util
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, c_char_p, c_int, c_uint, c_ulong, c_void_p
from pathlib import Path

from measure import PATIENCE

WIDTH = 1280
ROW = 440  # It crosses the objects in both views.


class XImage(ctypes.Structure):
    _fields_ = [("width", c_int), ("height", c_int), ("xoffset", c_int), ("format", c_int), ("data", c_void_p)]


class Screen:
    """A display with no window manager, where a window opens at the top left."""

    def __init__(self, display: str) -> None:
        self.environment = {**os.environ, "DISPLAY": display, "WAYLAND_DISPLAY": ""}
        self.x = ctypes.CDLL(ctypes.util.find_library("X11"))
        self.x.XOpenDisplay.restype = c_void_p
        self.x.XDefaultRootWindow.restype = c_ulong
        self.x.XGetImage.restype = POINTER(XImage)
        self.display = c_void_p(self.x.XOpenDisplay(c_char_p(display.encode())))
        self.root = c_ulong(self.x.XDefaultRootWindow(self.display))

    def row(self) -> bytes:
        image = self.x.XGetImage(self.display, self.root, 0, ROW, c_uint(WIDTH), c_uint(1), c_ulong(0xffffff), 2)
        pixels = ctypes.string_at(image.contents.data, 4 * WIDTH)
        self.x.XDestroyImage(image)
        return pixels

    def xdotool(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    @contextmanager
    def opened(self, command: list[str]) -> Iterator[tuple[int, float]]:
        """Runs the program, and gives its process id and the seconds until it had drawn something."""
        while any(self.row()):  # The last window has yet to go.
            time.sleep(0.01)
        with tempfile.TemporaryDirectory() as state:
            start = time.perf_counter()
            with subprocess.Popen(command, env={**self.environment, "XDG_STATE_HOME": state}) as process:
                try:
                    while not any(self.row()):
                        if process.poll() is not None or time.perf_counter() - start > PATIENCE:
                            raise RuntimeError(f"{command} showed no window")
                        time.sleep(0.002)
                    yield process.pid, time.perf_counter() - start
                finally:
                    process.kill()

    def drag(self, x: int, y: int, seconds: float) -> float:
        """Drags to the left and back, and gives the pictures a second that reached the screen."""
        self.xdotool("mousemove", x, y, "sleep", 0.6, "mousedown", 1)
        start = time.perf_counter()
        changes, last = [], self.row()
        while (now := time.perf_counter() - start) < seconds:
            along = round(300 * (1 - abs(1 - 2 * now % 2)))
            self.x.XWarpPointer(self.display, c_ulong(0), self.root, 0, 0, 0, 0, x - along, y)
            if (row := self.row()) != last:
                changes.append(now)
                last = row
            time.sleep(0.003)
        self.xdotool("mouseup", 1)
        return sum(when > 0.5 for when in changes) / (seconds - 0.5)


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle_share(pid: int, seconds: float) -> float:
    """The share of one core that the process uses while it is left alone for that long."""
    before = cpu_seconds(pid)
    time.sleep(seconds)
    return (cpu_seconds(pid) - before) / seconds
