#!/usr/bin/env bash
# Presents on a projector that is plugged in and pulled out. Xvfb has one output, so this starts an Xorg of its own.
set -euo pipefail
# shellcheck source=tests/window/driver.sh
source "$(dirname "$0")/driver.sh"

cat >xorg.conf <<END
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "dummy"
  Driver "dummy"
  VideoRam 32768
EndSection
END
# Debian's Xorg on PATH is a wrapper that may admit only users at the console.
PATH=/usr/lib/xorg:$PATH Xorg -config "$work/xorg.conf" -configdir "$work" -logfile "$work/xorg.log" -nolisten tcp \
  -noreset -novtswitch -sharevts -displayfd 3 3>display >/dev/null 2>&1 &
await "an X server runs" grep -q . display
DISPLAY=:$(<display)
export DISPLAY

xrandr --newmode laptop 60 1400 1400 1400 1400 800 800 800 800
xrandr --addmode DUMMY0 laptop
xrandr --addmode DUMMY1 1024x768
xrandr --output DUMMY0 --mode laptop --primary
manage_windows

# A dummy output counts as connected only once it has been queried.
plug() { xrandr --output DUMMY1 --mode 1024x768 --right-of DUMMY0 && xrandr --query >/dev/null; }
unplug() { xrandr --output DUMMY1 --off; }
fills() { [[ $(xdotool getwindowgeometry "$window") == *"Position: $1 "*"Geometry: $2" ]]; }
on_laptop() { fills 0,0 1400x800; }
on_projector() { fills 1400,0 1024x768; }

# Places in the 1280x720 window.
lessons=(270 15) second_monitor=(320 414)

start lesson:vertex
plug
await "the projector is noticed" asleep
click "${lessons[@]}"
await "the menu opens" asleep
click "${second_monitor[@]}"
await "the chosen monitor is filled" on_projector

presenting=$window
start
window=$presenting
await "it stays up while another window has the focus" xdotool search --onlyvisible --name "Vertex processing"
await "and in its place" on_projector
xdotool windowactivate --sync "$window"

unplug
await "unplugged, it goes on in full screen" on_laptop
plug
await "plugged in again, it goes back" on_projector
xdotool key Escape
await "Esc gives the window back" wide 1280
xdotool key F5
await "F5 remembers the monitor" on_projector
