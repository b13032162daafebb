#!/bin/sh
# A disk image runs no installer, so this puts the talaria command on the PATH.
set -e
launcher=/Applications/Talaria.app/Contents/bin/talaria
if [ ! -x $launcher ]; then
  echo "Drag Talaria to Applications first." >&2
  exit 1
fi
echo "Linking /usr/local/bin/talaria, which needs your password."
sudo mkdir -p /usr/local/bin
sudo ln -sf $launcher /usr/local/bin/talaria
