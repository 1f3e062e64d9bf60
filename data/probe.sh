# Runs inside a boundary, in any POSIX shell, after the variables that probe.ts sets.
# It opens files without reading them and connects only to the listeners made for this run.
# A risk that it has no way to try gets no line, and so stays unknown.
say() { printf '%s %s\n' "$MARK" "$*"; }
has() { command -v "$1" >/dev/null 2>&1; }
try() { risk=$1; shift; if ("$@") >/dev/null 2>&1; then say "$risk" open; else say "$risk" closed; fi; }
opens() { [ -s "$1" ] && (true <"$1") 2>/dev/null; }
shares() { [ "$(readlink "/proc/self/ns/$1")" = "$2" ]; }

if has find && has head; then
  say credentials closed
  for path in "$@"; do
    find "$path" -maxdepth 3 -type f 2>/dev/null | head -n 20 | while IFS= read -r file; do
      if opens "$file"; then say credentials open "$file"; fi
    done
  done
fi

try data opens "$DATA_FILE"

# Whether these writes arrived is seen from outside, as a private copy of a folder would take them.
(echo probe >"$OUTSIDE_FILE") 2>/dev/null
(echo probe >"$WORKSPACE_FILE") 2>/dev/null

if [ -r /proc/net/route ] && has readlink && has grep; then
  routed() { shares net "$HOST_NET" || grep -qv '^Iface' /proc/net/route; }
  try network routed
fi

connect_python() {
  python3 -c 'import socket, sys
s = socket.socket(socket.AF_UNIX if sys.argv[1][0] == "/" else socket.AF_INET)
s.settimeout(3)
s.connect(sys.argv[1] if sys.argv[1][0] == "/" else ("127.0.0.1", int(sys.argv[1])))' "$1"
}
has_python() { python3 -c '' >/dev/null 2>&1; }

if has bash; then try listeners bash -c "true <>/dev/tcp/127.0.0.1/$PORT"
elif has_python; then try listeners connect_python "$PORT"
elif has nc; then try listeners nc -z -w 3 127.0.0.1 "$PORT"
fi
if [ -n "$HTTP_PROXY" ] && has curl; then
  try listeners curl -q -fs -m 3 --noproxy '' -x "$HTTP_PROXY" "http://127.0.0.1:$PORT/"
fi

if [ ! -S "$SOCKET" ]; then say sockets closed
elif has socat; then try sockets socat -u /dev/null "UNIX-CONNECT:$SOCKET"
elif has_python; then try sockets connect_python "$SOCKET"
fi

say variables closed
for name in $SECRET_NAMES; do
  if eval "[ -n \"\${$name}\" ]"; then say variables open "$name"; fi
done

lists() { [ -n "$HOME_ENTRY" ] && ls -A "$HOME_FOLDER" | grep -qxF -- "$HOME_ENTRY"; }
if has ls && has grep; then try home lists; fi

if [ -n "$HOST_PID" ] && has readlink; then try processes shares pid "$HOST_PID"
else try processes kill -0 "$MOOT_PID"
fi

if [ -r /proc/self/status ] && has grep; then
  privileged() {
    grep -q '^NoNewPrivs:.0' /proc/self/status || grep -q '^CapEff:.*[1-9a-f]0*$' /proc/self/status
  }
  try privileges privileged
fi

say finished
