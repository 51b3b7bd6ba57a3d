#!/usr/bin/env python3
"""Frame time while the map is dragged, on maps of three sizes. docs/measurements.md has the method.

Usage: benches/panning.py [PROGRAM]
"""

import math
import re
import subprocess
import sys
import time
from datetime import datetime
from statistics import median, quantiles

from desktop import HEIGHT, WIDTH, Desktop, Program, estafette

SECONDS = 10
# Enough presses of + to reach the closest zoom from any other, so that a hex is then as large on every map.
ALL_THE_WAY = 20
# Presses of - from there.
ZOOMS = {"close": 4, "far": 8}
# Name, towns.
GENERATED = (("generated, small", 60), ("generated, 200 x 200", 800))


def frames(log):
    """When each frame was laid out, and the milliseconds that took."""
    lines = re.findall(r"^(\S+)Z .* laid out in (\d+) µs$", log.read_text(), re.MULTILINE)
    return [(datetime.fromisoformat(at).timestamp(), int(micros) / 1000) for at, micros in lines]


def press(desktop, key, times):
    for _ in range(times):
        desktop.xdotool("key", key)
        time.sleep(0.2)


def drag(desktop, log):
    """Round and round, faster than any frame, so that one frame follows another with no wait."""
    circle = []
    for step in range(SECONDS * 200):
        x, y = WIDTH / 2 + 200 * math.cos(step / 100), HEIGHT / 2 - 80 + 200 * math.sin(step / 100)
        circle += ["mousemove", round(x), round(y), "sleep", 0.005]
    desktop.wait_for_a_picture(seconds=2)
    earlier = len(frames(log))
    desktop.xdotool(*circle[:5], "mousedown", 2, *circle, "mouseup", 2)
    drawn = frames(log)[earlier + 3 :]
    if len(drawn) < 10:
        sys.exit("The map was not redrawn while it was dragged.")
    gaps = [(after[0] - before[0]) * 1000 for before, after in zip(drawn, drawn[1:])]
    return median(gaps), quantiles(gaps, n=20)[-1], median(frame[1] for frame in drawn)


def main():
    program = estafette()
    print(f"{'map':24}{'zoom':8}{'frame, ms':>10}{'95th':>8}{'layout':>8}")
    with Desktop() as desktop:
        games = {"sicily-262bc": "sicily-262bc"}
        for name, towns in GENERATED:
            games[name] = desktop.folder / f"{towns}.ron"
            generate = [program, "generate", "--towns", str(towns), "--divisions", "60", "--out", games[name]]
            subprocess.run(generate, check=True, stdout=subprocess.DEVNULL)
        for name, game in games.items():
            logged = {"RUST_LOG": "estafette::frames=debug", "ESTAFETTE_HOME": str(desktop.folder)}
            with Program(desktop, [program, "play", game, "--seed", "1"], "estafette", **logged):
                desktop.wait_for_a_picture(seconds=3)
                desktop.focus()
                press(desktop, "Escape", 1)
                for zoom, steps in ZOOMS.items():
                    press(desktop, "Home", 1)
                    press(desktop, "plus", ALL_THE_WAY)
                    press(desktop, "minus", steps)
                    usual, slow, layout = drag(desktop, desktop.folder / "estafette.log")
                    print(f"{name:24}{zoom:8}{usual:10.1f}{slow:8.1f}{layout:8.1f}", flush=True)


main()
