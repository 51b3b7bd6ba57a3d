"""A private Xvfb, and programs watched in it. The benchmarks of the window share this. Linux only."""

import mmap
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WIDTH, HEIGHT = 1600, 900
# Seconds after which a program that shows nothing is given up.
PATIENCE = 120


def need(program, package):
    """The program's path. Debian keeps games outside root's PATH."""
    found = shutil.which(program, path=os.environ["PATH"] + ":/usr/games")
    return os.path.abspath(found) if found else sys.exit(f"{program} was not found. {package}")


def estafette():
    """The program named on the command line, or the release build."""
    built = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parent.parent / "target"), "release", "estafette")
    return need(sys.argv[1] if len(sys.argv) > 1 else str(built), "Run cargo build --release, or give its path.")


def likeness(one, other):
    """The share of two glances' pixels that have nearly the same colour."""
    near = sum(all(abs(a - b) < 12 for a, b in zip(p, q)) for p, q in zip(one, other))
    return near / len(one)


class Desktop:
    def __enter__(self):
        need("xdotool", "Install the package xdotool.")
        self.folder = Path(tempfile.mkdtemp(prefix="estafette-bench-"))
        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", self.folder]
        self.server = subprocess.Popen(
            [need("Xvfb", "Install the package xvfb."), "-displayfd", "1", "-noreset", "-nolisten", "tcp", *screen],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.display = ":" + self.server.stdout.readline().decode().strip()
        with open(self.folder / "Xvfb_screen0", "rb") as file:
            self.pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.wait()
        shutil.rmtree(self.folder)

    def environment(self, home):
        """Each home starts empty, so that no settings and no caches come from outside."""
        home = self.folder / home
        home.mkdir(exist_ok=True)
        return {"PATH": os.environ["PATH"], "DISPLAY": self.display, "HOME": str(home), "XDG_RUNTIME_DIR": str(home)}

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment("xdotool"), capture_output=True, text=True).stdout.strip()

    def glance(self):
        """A grid of pixels, few enough that looking takes next to nothing from what is measured."""
        first = len(self.pixels) - WIDTH * HEIGHT * 4
        places = (first + (y * WIDTH + x) * 4 for y in range(20, HEIGHT, 43) for x in range(20, WIDTH, 47))
        return [self.pixels[place : place + 3] for place in places]

    def wait_for_a_picture(self, seconds):
        """Returns a screen that is more than a plain background, once it has been much the same for this long."""
        start, since, last = time.monotonic(), time.monotonic(), self.glance()
        while time.monotonic() - start < PATIENCE:
            time.sleep(0.25)
            now = self.glance()
            if likeness(now, last) < 0.97 or len(set(now)) < 30:
                since, last = time.monotonic(), now
            elif time.monotonic() - since >= seconds:
                return now
        sys.exit("The program showed no steady picture.")

    def focus(self):
        """With no window manager, nothing else gives the window the keyboard."""
        window = self.xdotool("mousemove", WIDTH // 2, 12, "getmouselocation", "--shell").rsplit("=", 1)[-1]
        self.xdotool("windowfocus", window)


class Program:
    def __init__(self, desktop, command, home, **environment):
        self.began = time.monotonic()
        self.process = subprocess.Popen(
            command,
            env=desktop.environment(home) | environment,
            cwd=desktop.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        # For the server to clear the screen.
        time.sleep(1)

    def processor_seconds(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024
