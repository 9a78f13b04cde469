#!/usr/bin/env bash
# Works the real window with real mouse and key events. Needs an X display of its own, as xvfb-run gives.
set -euo pipefail

pinhole=$1
work=$(mktemp -d)
export XDG_STATE_HOME=$work/state
unset WAYLAND_DISPLAY
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"

# await WHAT COMMAND...: waits for the command to succeed, so that a slow machine only takes longer.
await() {
  local what=$1 deadline=$((SECONDS + 60))
  shift
  until "$@" >/dev/null 2>&1; do
    if ((SECONDS > deadline)); then
      echo "FAILED: $what"
      cat ./*.json state/pinhole/autosave/*.json 2>/dev/null || true
      exit 1
    fi
    sleep 0.1
  done
  echo "ok: $what"
}

find_window() { window=$(xdotool search --onlyvisible --pid "$pid"); }
titled() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }
wide() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1x"; }
ended() { ! kill -0 "$1"; }
autosaves() { (($(find state -path '*autosave/*.json' | wc -l) == $1)); }
autosaved() { grep -q "$1" state/pinhole/autosave/*.json; }
# The mean colour of a part of the window, as "red green blue" from 0 to 255.
colour() {
  import -window "$window" -crop "$1" ppm:- |
    convert - -scale '1x1!' -format '%[fx:int(255*r)] %[fx:int(255*g)] %[fx:int(255*b)]' info:
}
orange() {
  local red blue
  read -r red _ blue <<<"$(colour "$1")"
  ((red > 2 * blue && red > 100))
}
asleep() {
  local before
  before=$(cut -d' ' -f14,15 "/proc/$pid/stat")
  sleep 1
  [[ $(cut -d' ' -f14,15 "/proc/$pid/stat") == "$before" ]]
}

start() {
  "$pinhole" "$@" &
  pid=$!
  await "a window opens" find_window
  xdotool windowactivate --sync "$window"
  await "it draws, and then sleeps" asleep
}
click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }
# Typing into a field has to wait for the frames that open it.
enter() {
  click "$1" "$2"
  await "the field opens" asleep
  xdotool type "$3"
  xdotool key Return
}

# With its usual mouse bindings openbox freezes the pointer at each press, and while it is frozen the X server merges
# moves across a release: a drag would then end at the place of the next click.
echo '<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/></openbox_config>' >openbox.xml
openbox --config-file "$work/openbox.xml" >/dev/null 2>&1 &
await "a window manager runs" xdotool get_num_desktops

# Places in the 1280x720 window.
fovy=(1140 184) gouraud=(1156 265) flat=(1088 265) restore=(985 343) teapot=20x20+690+390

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
