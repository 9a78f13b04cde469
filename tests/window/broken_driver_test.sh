#!/usr/bin/env bash
# Opens the window on a broken driver, which is the second argument. Needs an X display of its own, as xvfb-run gives.
set -euo pipefail
# shellcheck source=tests/window/driver.sh
source "$(dirname "$0")/driver.sh"

manage_windows

# shellcheck disable=SC2119  # The program takes no arguments here.
LD_PRELOAD=$2 start
await "where ES shaders do not compile, the teapot shows all the same" orange 20x20+690+390
