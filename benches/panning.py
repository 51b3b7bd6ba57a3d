#!/usr/bin/env python3
"""Frame time while the map is dragged, on maps of several sizes. docs/measurements.md has the method.

Usage: benches/panning.py [PROGRAM]
"""

import math
import re
import sys
import time
from datetime import datetime
from statistics import median, quantiles

from desktop import HEIGHT, WIDTH, Desktop, Program, estafette

SECONDS = 6
# Enough presses of + to reach the closest zoom from any other, so that a hex is then as large on every map.
ALL_THE_WAY = 20
# Presses of - from there.
ZOOMS = {"close": 4, "far": 8}
LARGEST_STOCK = "jena-1806"
# Hexes a side, of the map and of the square in its middle where the armies stand. The smaller map still fills the
# window at the far zoom.
SIZES = ((72, 72), (200, 72), (200, 200))
TOWN_SPACING = 8
PATTERN = ("..ff....", ".fff..c.", "..f..cc.", "........", "h.......", "hh...f..", "hMh.ff..", ".h......")


def patterned(size, occupied):
    """The same country over and over, so that the window shows as much of it on a map of any size."""
    terrain = [f'"{(PATTERN[row % len(PATTERN)] * size)[:size]}"' for row in range(size)]
    steps = range(TOWN_SPACING // 2, size, TOWN_SPACING)
    name = {(col, row): f'"Town {col}-{row}"' for col in steps for row in steps}
    owner = {at: "Blue" if sum(at) // TOWN_SPACING % 2 else "Red" for at in name}
    towns = [f'(name: {name[at]}, at: {at}, owner: "{owner[at]}")' for at in name]
    onward = [((col, row), to) for col, row in name for to in ((col + TOWN_SPACING, row), (col, row + TOWN_SPACING))]
    roads = [f"(between: ({name[start]}, {name[end]}), class: Minor)" for start, end in onward if end in name]
    rivers = [f'(name: "River {row}", through: [(0, {row}), ({size - 1}, {row})])' for row in range(16, size, 32)]

    def side(who):
        homes = [at for at in name if owner[at] == who and max(abs(2 * step - size) for step in at) < occupied]
        commands = [f'(name: "{who} {nth}", kind: Mixed, at: Town({name[at]}))' for nth, at in enumerate(homes)]
        return f'(name: "{who}", commander: "{who} 0", commands: [{", ".join(commands)}])'

    parts = {"terrain": terrain, "rivers": rivers, "towns": towns, "roads": roads}
    chart = ", ".join(f'{part}: [{", ".join(items)}]' for part, items in parts.items())
    return f"""Scenario(format: 1, name: "Patterned", briefing: "Drag the map.", start: "1809-06-12", turn: Day,
        last_turn: 10, hexes_per_leg: {TOWN_SPACING}, map: ({chart}),
        objectives: [(town: {next(iter(name.values()))}, points: 10)], sides: [{side("Blue")}, {side("Red")}])"""


def frames(log):
    """When each frame was laid out, and the milliseconds that took."""
    lines = re.findall(r"^(\S+)Z .* laid out in (\d+) µs$", log.read_text(), re.MULTILINE)
    return [(datetime.fromisoformat(at).timestamp(), int(micros) / 1000) for at, micros in lines]


def press(desktop, key, times):
    for _ in range(times):
        desktop.xdotool("key", key)
        time.sleep(0.1)
    time.sleep(1)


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
        games = {LARGEST_STOCK: LARGEST_STOCK}
        for size, occupied in SIZES:
            file = desktop.folder / f"{size}-{occupied}.ron"
            file.write_text(patterned(size, occupied))
            games[f"{size} x {size}, {(occupied // TOWN_SPACING) ** 2} units"] = file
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


if __name__ == "__main__":
    main()
