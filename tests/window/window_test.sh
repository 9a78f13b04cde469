#!/usr/bin/env bash
# Works the real window with real mouse and key events. Needs an X display of its own, as xvfb-run gives.
set -euo pipefail
# shellcheck source=tests/window/driver.sh
source "$(dirname "$0")/driver.sh"

autosaves() { (($(find state -path '*autosave/*.json' | wc -l) == $1)); }
autosaved() { grep -q "$1" state/pinhole/autosave/*.json; }

manage_windows

# Places in the 1280x720 window.
fovy=(1140 169) gouraud=(1122 250) flat=(1064 250) restore=(985 342) teapot=20x20+690+380

start
await "the teapot shows" orange $teapot
enter "${fovy[@]}" 55
xdotool mousemove --window "$window" 600 600 mousedown 1 mousemove --window "$window" 640 600 \
  mousemove --window "$window" 700 590 mouseup 1
click "${gouraud[@]}"
click "${flat[@]}"
xdotool key ctrl+z
await "the title marks unsaved work" titled "• Pinhole"
xdotool key ctrl+s
await "the dialog opens" asleep
xdotool type saved
xdotool key Return
await "the scene is saved" titled "saved.json – Pinhole"
await "fovy was typed" grep -q '"fovy": 55' saved.json
await "flat was undone, back to Gouraud" grep -q '"mode": "gouraud"' saved.json
await "the drag took EYE to the left" grep -q '"eye": \[-' saved.json

xdotool key F5
await "F5 fills the screen" wide 1600
xdotool key Escape
await "Esc leaves it" wide 1280
xdotool windowminimize --sync "$window"
await "a minimised window sleeps" asleep
xdotool windowactivate --sync "$window"
await "it comes back with its picture" orange $teapot
xdotool key ctrl+q
await "it quits without a question" ended "$pid"
wait "$pid"

start saved.json --core
await "the saved scene opens again, on a core context" orange $teapot
enter "${fovy[@]}" 66
await "unsaved work is autosaved" autosaved '"fovy": 66'
first=$pid

start
enter "${fovy[@]}" 77
await "a second window keeps an autosave of its own" autosaves 2
kill -9 "$first"
wait "$first" 2>/dev/null || true
second=$pid

start
click "${restore[@]}"
await "after a kill, the dead window's work is offered" titled "• saved.json – Pinhole"
xdotool key ctrl+s
await "and it is whole" grep -q '"fovy": 66' saved.json
await "the living window's autosave is left alone" autosaves 1
await "with its own work" autosaved '"fovy": 77'
kill "$second"
