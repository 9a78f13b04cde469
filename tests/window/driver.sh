# shellcheck shell=bash
# Sourced by the tests of the real window, whose first argument is the program. It moves to a folder of its own.

pinhole=$1
work=$(mktemp -d)
export XDG_STATE_HOME=$work/state
unset WAYLAND_DISPLAY
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work" || exit

# await WHAT COMMAND...: waits for the command to succeed, so that a slow machine only takes longer.
await() {
  local what=$1 deadline=$((SECONDS + 60))
  shift
  until "$@" >/dev/null 2>&1; do
    if ((SECONDS > deadline)); then
      echo "FAILED: $what"
      cat ./*.json state/pinhole/autosave/*.json 2>/dev/null || true
      xdotool getwindowgeometry "${window:-0}" 2>/dev/null || true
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
asleep() {
  local before
  before=$(cut -d' ' -f14,15 "/proc/$pid/stat")
  sleep 1
  [[ $(cut -d' ' -f14,15 "/proc/$pid/stat") == "$before" ]]
}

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
manage_windows() {
  echo '<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/></openbox_config>' >openbox.xml
  openbox --config-file "$work/openbox.xml" >/dev/null 2>&1 &
  await "a window manager runs" xdotool get_num_desktops
}
