#!/bin/sh
set -e
[ "$1" = configure ] || exit 0

getent passwd essence >/dev/null ||
  useradd --system --user-group --home-dir /var/lib/essence --shell /usr/sbin/nologin essence
# Commands run by root act for this folder's owner, so it must be there before the first of them.
[ -d /var/lib/essence ] || install -d -m 0700 -o essence -g essence /var/lib/essence

if [ -d /run/systemd/system ]; then
  systemctl daemon-reload
  systemctl try-restart essence.service
fi
[ -n "$2" ] || echo "Start Essence with: systemctl enable --now essence"
