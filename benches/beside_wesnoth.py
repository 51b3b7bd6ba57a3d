#!/usr/bin/env python3
"""Launch time, idle load, memory and thinking time, beside Battle for Wesnoth. docs/measurements.md has the method.

Usage: benches/beside_wesnoth.py [PROGRAM]
"""

import json
import re
import subprocess
import sys
import time
from datetime import datetime
from statistics import median

from desktop import HEIGHT, PATIENCE, WIDTH, Desktop, Program, estafette, likeness, need

LAUNCHES = 5
IDLE_SECONDS = 30
SEEDS = (1, 2, 3)
CAMPAIGNS = ("westburg", "jena-1806", "waterloo-1815", "egypt-1798", "sicily-262bc")
FREELANDS = "--nosound --multiplayer --scenario multiplayer_The_Freelands --side 1:Loyalists --side 2:Northerners"
# Wesnoth draws a leader whatever the seed, and a faster one lifts the fog from 7% more of the picture.
SAME_LEADER = "--parm 1:type:Lieutenant --parm 1:gender:male"
IN_A_WINDOW = f"--windowed --resolution {WIDTH}x{HEIGHT} --controller 1:human --controller 2:ai --rng-seed 1"


def seconds_until(desktop, program, picture):
    while (alike := likeness(desktop.glance(), picture)) < 0.95:
        if time.monotonic() - program.began > PATIENCE:
            sys.exit(f"The map never came back as it first looked: the screen is {alike:.0%} like it.")
        time.sleep(0.02)
    return time.monotonic() - program.began


def in_the_window(desktop, name, command):
    with Program(desktop, command, f"{name}-reference"):
        playable = desktop.wait_for_a_picture(seconds=8)
    launches = []
    for _ in range(1 + LAUNCHES):
        with Program(desktop, command, name) as program:
            launches.append(seconds_until(desktop, program, playable))
    with Program(desktop, command, name) as program:
        seconds_until(desktop, program, playable)
        # Both open with their objectives in a box over the map.
        desktop.focus()
        time.sleep(1)
        desktop.xdotool("key", "Escape")
        time.sleep(5)
        if likeness(desktop.glance(), playable) > 0.995:
            sys.exit(f"{name} did not answer the Escape key.")
        before = program.processor_seconds()
        time.sleep(IDLE_SECONDS)
        idle = (program.processor_seconds() - before) / IDLE_SECONDS
        return [launches[0], median(launches[1:]), idle * 100, program.peak_megabytes()]


def wesnoth_thinking(desktop, wesnoth):
    """Its own log marks each side's turn. Units are counted before and after, and the larger count is used."""
    seconds, units = 0, 0
    for seed in SEEDS:
        flags = f"{FREELANDS} --nogui --controller 1:ai --controller 2:ai --rng-seed {seed} --turns 10 --exit-at-end"
        command = [wesnoth, *flags.split(), "--log-debug=ai/testing", "--log-precise"]
        log = subprocess.run(command, env=desktop.environment("wesnoth"), capture_output=True, text=True).stderr
        marks = re.findall(r"^(\d+ [\d:.]+) .* TURN_(START|END)_UNITS \d+: (\d+)$", log, re.MULTILINE)
        for start, end in zip(marks, marks[1:]):
            if (start[1], end[1]) == ("START", "END"):
                began, ended = (datetime.strptime(mark[0], "%Y%m%d %H:%M:%S.%f") for mark in (start, end))
                seconds += (ended - began).total_seconds()
                units += max(int(start[2]), int(end[2]))
    return seconds / units * 1000 if units else sys.exit("Wesnoth's log named no turns.")


def estafette_thinking(program, campaign):
    """The whole run is charged to thinking: starting, resolving the turns and writing the report too."""
    seconds, units = 0, 0
    for seed in SEEDS:
        began = time.monotonic()
        command = [program, "run", campaign, "--ai", "all=general", "--seed", str(seed), "--json"]
        report = subprocess.run(command, capture_output=True, check=True).stdout
        seconds += time.monotonic() - began
        units += sum(len(turn["commands"]) for turn in json.loads(report)["turns"])
    return seconds / units * 1000


def main():
    program, wesnoth = estafette(), need("wesnoth-1.16", "Install the package wesnoth-1.16.")
    flags = f"{FREELANDS} {SAME_LEADER} {IN_A_WINDOW}"
    with Desktop() as desktop:
        ours = in_the_window(desktop, "estafette", [program, "play", "jena-1806", "--seed", "1"])
        theirs = in_the_window(desktop, "wesnoth", [wesnoth, *flags.split()])
        thinking = {campaign: estafette_thinking(program, campaign) for campaign in CAMPAIGNS}
        ours.append(max(thinking.values()))
        theirs.append(wesnoth_thinking(desktop, wesnoth))
    rows = [
        ("first launch, s", 0.5),
        ("later launches, s", 0.5),
        ("idle, % of a core", 0.1),
        ("peak memory, MB", 1.0),
        ("thinking, ms a unit and turn", 0.2),
    ]
    print(f"{'':30}{'Estafette':>10}{'Wesnoth':>10}{'ratio':>8}{'aim':>6}")
    for (name, aim), mine, other in zip(rows, ours, theirs):
        verdict = "met" if mine <= aim * other else "MISSED"
        print(f"{name:30}{mine:10.2f}{other:10.2f}{mine / other:8.3f}{aim:6.1f}  {verdict}")
    print("thinking by campaign:", ", ".join(f"{name} {ms:.2f}" for name, ms in thinking.items()))


if __name__ == "__main__":
    main()
