import { AFTER_TERM_MS } from './grace-periods.js';

/** The variable that marks every process of one launch, also those that leave its process group. */
export const MARK = 'TOOLYARD_LAUNCH';

/** The variable that names the folder to start in. It may hold a secret, so it is no argument. */
export const FOLDER = 'TOOLYARD_LAUNCH_FOLDER';

/** Says its pid, which is its group's too, and becomes the command once it is told to go on. */
export const WRAPPER = `echo ready $$; read -r _ && cd "$${FOLDER}" && unset ${FOLDER} && exec "$@"`;

/** Writes its input to the file `$0`. */
export const WRITE_FILE = 'umask 077; mkdir -p "${0%/*}" && cat >"$0" && chmod 700 "$0"';

/**
 * Ends the launch with the pid `$1` and the mark `$2` when it is told to or its input ends, as it
 * does when the host dies, and removes the folder `$3`. Meanwhile it holds the launch to `$4` kB.
 */
export const LEASH = `
pid=$1 mark=$2 files=$3 limit=$4
marked() {
  for file in $(grep -ls "${MARK}=$mark" /proc/[0-9]*/environ); do
    file=\${file#/proc/}; echo "\${file%/environ}"
  done
}
signal() { kill -"$1" "-$pid" $(marked) 2>/dev/null; }
alive() { [ -n "$(marked)" ] || grep -qs '^State:.[^Z]' "/proc/$pid/status"; }
settle() {
  tries=${AFTER_TERM_MS / 100}
  while [ $tries -gt 0 ] && alive; do
    $1
    sleep 0.1 2>/dev/null || { sleep 1; tries=$((tries - 9)); }
    tries=$((tries - 1))
  done
}
if [ -n "$limit" ]; then
  while sleep 1; do
    used=0
    for one in $(marked); do
      while read -r field kb _; do
        [ "$field" = RssAnon: ] && used=$((used + kb))
      done <"/proc/$one/status"
    done 2>/dev/null
    if [ $used -gt "$limit" ]; then echo memory; signal KILL; fi
  done &
fi
echo ready
read -r how
if [ "$how" != kill ]; then signal TERM; settle :; fi
signal KILL
settle 'signal KILL'
[ -z "$files" ] || rm -rf "$files"
[ -z "$limit" ] || { kill $!; wait; }
`;
