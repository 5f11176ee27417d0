#!/bin/sh
# Records the sample replays that are missing, with a hash on every tick.
# It never replaces one: a sample is what shows that released rules have changed.
set -eu
cd "$(dirname "$0")/../.."
cargo build --quiet --workspace --bin peercade-cli

# The name is GAME-VERSION-WHAT.
record() {
    file=tests/samples/replays/$1.pcreplay
    game=${1%%-*}
    rules=$(echo "$1" | cut -d- -f2)
    shift
    [ -e "$file" ] || "${CARGO_TARGET_DIR:-target}/debug/peercade-cli" sim --seed 1 --max-ticks 3000 \
        --hash-every 1 --game "$game" --rules "$rules" --record "$file" "$@"
}

record duel-1-classic --bots hard,easy
record duel-1-tactics --bots hard,medium --set variant=tactics --set board=15x15
record duel-2-classic --bots expert,novice
record duel-2-series --bots hard,medium --set variant=tactics --set board=15x15 --set best_of_three=on
record maze-1-co-op --bots hard,hard,medium,easy
record maze-1-hunt --bots hard,medium,easy --set mode=hunt --set first_level=5
record maze-2-co-op --bots expert,hard,medium,easy,novice,hard,medium,easy
record maze-2-hunt --bots hard,medium,easy,novice,expert --set mode=hunt
record atoms-1-co-op --bots hard,easy --set level=8
record atoms-1-versus --bots hard,medium,easy --set mode=versus --set level=12
record atoms-2-co-op --bots expert,hard,medium,easy,novice,hard --set level=8
record atoms-2-versus --bots hard,medium,easy,novice,expert --set mode=versus --set level=12
record conquest-1-plain --bots hard,medium,easy,easy
record conquest-1-flag --bots hard,medium,easy --set territories=32 --set bot_pace=fast \
    --set fog=on --set terrain=on --set capture_the_flag=on
record conquest-1-hill --bots hard,medium,easy --set territories=32 --set bot_pace=fast \
    --set power_ups=on --set king_of_the_hill=on
record conquest-2-plain --bots expert,medium,novice
record conquest-2-teams --bots hard,medium,easy,expert,novice --set territories=32 --set bot_pace=fast \
    --set teams=on --set fog=on --set terrain=on --set capture_the_flag=on
record conquest-2-simultaneous --bots hard,medium,easy,expert --set territories=32 --set simultaneous=on \
    --set teams=on --set team_seats=alternate --set power_ups=on --set king_of_the_hill=on
