#!/bin/sh
# Records the sample replays anew, with a hash on every tick.
# Once a version of a game's rules is released its samples stay: add new ones beside them.
set -eu
cd "$(dirname "$0")/../.."
cargo build --quiet --workspace --bin peercade-cli

record() {
    name=$1
    shift
    "${CARGO_TARGET_DIR:-target}/debug/peercade-cli" sim --seed 1 --max-ticks 3000 \
        --hash-every 1 --game "${name%%-*}" --record "tests/samples/replays/$name.pcreplay" "$@"
}

record duel-1-classic --bots hard,easy
record duel-1-tactics --bots hard,medium --set variant=tactics --set board=15x15
record maze-1-co-op --bots hard,hard,medium,easy
record maze-1-hunt --bots hard,medium,easy --set mode=hunt --set first_level=5
record atoms-1-co-op --bots hard,easy --set level=8
record atoms-1-versus --bots hard,medium,easy --set mode=versus --set level=12
record conquest-1-plain --bots hard,medium,easy,easy
record conquest-1-flag --bots hard,medium,easy --set territories=32 --set bot_pace=fast \
    --set fog=on --set terrain=on --set capture_the_flag=on
record conquest-1-hill --bots hard,medium,easy --set territories=32 --set bot_pace=fast \
    --set power_ups=on --set king_of_the_hill=on
