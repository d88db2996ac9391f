#!/bin/sh
# Runs a command beside a durable Redis on loopback, with TIRADA_REDIS set. They stop together.
# Usage: with-redis.sh FOLDER PORT COMMAND...
set -eu

folder=$1
port=$2
shift 2

fail() {
    echo "$1" >&2
    exit 2
}

command -v redis-server >/dev/null || fail "redis-server is not installed. Install Redis 7 or later."
(umask 077 && mkdir -p "$folder")
log=$folder/redis.log
: >"$log"

redis-server "$(dirname "$0")/redis.conf" --port "$port" --dir "$folder" >"$log" 2>&1 &
redis=$!
trap 'kill $redis 2>/dev/null && wait $redis || true' EXIT

# Its own log, unlike a ping, can't be answered by some other Redis on that port.
until grep -q "Ready to accept connections" "$log"; do
    kill -0 $redis 2>/dev/null || fail "Redis did not start: $(tail -n 3 "$log")"
    sleep 0.1
done

TIRADA_REDIS=redis://127.0.0.1:$port/0 "$@" &
command=$!
trap 'kill $command 2>/dev/null; wait $command; exit' INT TERM
wait $command
