# The launcher's part for gearloop hook: hands the event to the resident host, or else to a JVM of its own.
# docs/architecture.md describes the exchange.

# One byte past the limit, so that Java can refuse the event.
event=$(head -c 16777217)
[ "${GEARLOOP_HOOKS:-}" != off ] || exit 0

newline='
'
home=${GEARLOOP_HOME:-$HOME/.gearloop}
case $home in "~"/*) home=$HOME/${home#??} ;; /*) ;; *) home=$PWD/$home ;; esac
folder=$home/data/host/resident
signature=
for word in "$@"; do signature="$signature${#word}:$word "; done

# Sets outcome. The host sends spaces while it works, so silence means that it hangs.
ask() {
  outcome=absent
  [ -S "$folder/socket" ] || return
  # From inside the folder, because the path of a socket must be short.
  answer=$(
    { printf '%s\0' "$installation" "$PWD" "$signature" && env -0; printf '\0%s' "$event"; } 2>/dev/null |
      { cd "$folder" && exec curl -q -s --noproxy '*' --unix-socket socket -H Expect: --speed-limit 1 --speed-time 2 \
        --max-time 26 --data-binary @- http://localhost/; }
  )
  case $? in
    0) answer=${answer#*"$newline"} && outcome=${answer%%"$newline"*} ;;
    2 | 4 | 126 | 127) outcome=declined ;;
    7) ;;
    28) outcome=hung ;;
    *) outcome=lost ;;
  esac
}

# Of several hooks at once, the one that makes the link starts the host. The host removes it when it listens.
start_resident() {
  (umask 077 && mkdir -p "$folder") 2>/dev/null || return
  if ln -s $$ "$folder/starting" 2>/dev/null; then
    (
      resident=$signature directory=$(pwd -P) terminal=false detach=nohup
      more_options="-Xms80m -Xmn32m -Xmx208m -XX:+ExitOnOutOfMemoryError -XX:CompileThresholdScaling=0.1"
      if command -v setsid; then detach=setsid; fi
      cd / && exec_java "$@"
    ) </dev/null >/dev/null 2>&1 &
    starter=$!
  else
    starter=$(readlink "$folder/starting")
  fi
  waits=0
  while [ -h "$folder/starting" ] && [ $waits -lt 160 ] && kill -0 "$starter" 2>/dev/null; do
    sleep 0.05 2>/dev/null || break
    waits=$((waits + 1))
  done
  rm -f "$folder/starting" 2>/dev/null
}

outcome=declined
if [ "${GEARLOOP_HOOKS:-}" != direct ] && command -v curl >/dev/null; then
  ask
  case $outcome in absent | retired) start_resident "$@" && ask ;; esac
fi

if [ "$outcome" = done ]; then
  problems=${answer%%"$newline>"*}
  [ "$problems" = done ] || printf '%s\n' "${problems#done?}" >&2
  answer=${answer#*"$newline>"}
  [ -z "$answer" ] || printf '%s\n' "$answer"
  exit 0
fi

case $outcome in hung | lost) more_options=-Dgearloop.repeat=$outcome ;; esac
printf %s "$event" 2>/dev/null | (exec_java "$@") && exit 0
echo "gearloop: the hook failed, and the prompt goes on without it" >&2
reason='"Gearloop could not check the call. Run gearloop doctor"'
case $event in
  *'"PreToolUse"'*)
    echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":'"$reason}}"
    ;;
  *'"BeforeTool"'*) echo '{"decision":"deny","reason":'"$reason}" ;;
esac
exit 0
