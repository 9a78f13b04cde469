#!/usr/bin/env bash
# Runs the window under sway, whose two monitors are windows on an X display that xvfb-run gives.
set -euo pipefail
# shellcheck source=tests/window/driver.sh
source "$(dirname "$0")/driver.sh"

glfw=$(ldd "$pinhole" | awk '/libglfw/ { print $3 }')
if ! grep -qs glfwGetWaylandWindow "$glfw" || ! grep -qs glfwGetPlatform "$glfw" || ! type sway &>/dev/null; then
  echo "skipped: it needs a shared GLFW 3.4 with Wayland support, and sway"
  exit 77
fi

export XDG_RUNTIME_DIR=$work/run
mkdir -m 700 run
user=()
if ((EUID == 0)); then # sway does not run as root.
  chmod o+x .
  cp "$XAUTHORITY" run/Xauthority
  chown -R nobody run
  user=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups env "XAUTHORITY=$work/run/Xauthority")
fi
cat >sway.conf <<END
xwayland disable
focus_follows_mouse no
mouse_warping none
output X11-1 mode 1400x800 position 0 0
output X11-2 mode 1024x768 position 1400 0
END
WLR_BACKENDS=x11 WLR_X11_OUTPUTS=2 WLR_RENDERER=pixman LD_LIBRARY_PATH='' \
  "${user[@]}" sway --config sway.conf &>sway.log &
await "a compositor runs" compgen -G 'run/sway-ipc.*'
SWAYSOCK=$(echo "$work"/run/sway-ipc.*)
export SWAYSOCK WAYLAND_DISPLAY=wayland-1
xdotool mousemove 10 10

ours() { swaymsg -q '[app_id="^pinhole$"]' "$@"; }
# fills WIDTH: whether the window is in full screen on a monitor of that width.
fills() {
  swaymsg -t get_tree | python3 -c 'import json, sys
def fills(node):
    here = node.get("pid") and node["fullscreen_mode"] and node["rect"]["width"] == int(sys.argv[1])
    return here or any(map(fills, node["nodes"]))
sys.exit(not fills(json.load(sys.stdin)))' "$1"
}

DISPLAY='' "$pinhole" &
pid=$!
await "a window opens, with the app id of pinhole.desktop" ours focus

for monitor in 2:1024 1:1400; do
  ours move container to output "X11-${monitor%:*}", focus
  await "the window is moved" asleep
  xdotool key F5
  await "F5 fills monitor ${monitor%:*}, which the window is on" fills "${monitor#*:}"
  xdotool key Escape
  await "Esc is taken" asleep
done

kill "$pid"
wait "$pid" || true

# A hidden window gets no frame callbacks, and a playing animation always has a frame to draw.
DISPLAY='' "$pinhole" --set animation.playing=true &
pid=$!
await "an animation plays" ours move scratchpad
sleep 2
ours kill
await "while hidden, the window still takes events, and so still autosaves" ended "$pid"
