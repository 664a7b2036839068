#!/bin/sh
# The archive in /var/lib/essence, and the account that owns it, stay even on a purge.
set -e
if [ "$1" = remove ] && [ -d /run/systemd/system ]; then
  systemctl disable --now essence.service
fi
