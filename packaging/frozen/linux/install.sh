#!/bin/sh
# Adds this folder's program to your applications menu, and opens .delve files with it. `--remove` undoes that.
set -eu
here=$(cd "$(dirname "$0")" && pwd -P)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/referee-screen.desktop
type=$share/mime/packages/referee-screen.xml
icon=$share/icons/hicolor/256x256/apps/referee-screen.png

case ${1:-} in
--remove)
    rm -f "$entry" "$type" "$icon"
    done="Referee Screen is out of the applications menu. Your campaigns and backups are untouched."
    ;;
"")
    mkdir -p "$(dirname "$entry")" "$(dirname "$type")" "$(dirname "$icon")"
    cp "$here/referee-screen.xml" "$type"
    cp "$here/referee-screen.png" "$icon"
    # A desktop entry quotes as a shell does, then doubles each backslash and per cent sign.
    quoted=$(printf %s "$here/referee-screen" | sed -e 's/["`$\\]/\\&/g' -e 's/[\\%]/&&/g')
    { grep -v '^Exec=' "$here/referee-screen.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } >"$entry"
    done="Referee Screen is in the applications menu. If you move this folder, run this again."
    ;;
*)
    echo "usage: $0 [--remove]" >&2
    exit 2
    ;;
esac
# A desktop without these tools reads the folders itself.
update-mime-database "$share/mime" 2>/dev/null || true
update-desktop-database "$share/applications" 2>/dev/null || true
echo "$done"
