#!/usr/bin/env bash
# Runs a command once a window manager is in charge of the display. The manager ends with the display.
set -euo pipefail

openbox --sm-disable >&2 &
manager=$!
until xdotool get_num_desktops >/dev/null 2>&1; do
  kill -0 "$manager"
  sleep 0.1
done
exec "$@"
