#!/bin/sh
# Plays one game against a bot, always with the first option. Usage: sh play.sh [GAME]
set -eu
server=${BATTLETABLE_URL:-http://localhost:20809}

call() { # SERVICE/METHOD REQUEST
    curl --silent --show-error --fail-with-body --no-buffer --noproxy '*' \
        --header 'Content-Type: application/json' \
        --header "Authorization: Bearer ${BATTLETABLE_PASSWORD:-}" \
        --data "$2" "${server%/}/battletable.v1.$1"
}

made=$(call LobbyService/CreateTable "$(jq -n --arg game "${1:-battle-of}" \
    '{game: $game, seats: 2, bots: ["easy"], pace: "PACE_FAST"}')") ||
    { printf '%s\n' "$made" | jq -r .message >&2; exit 1; }

# The stream has one message a line. jq turns each into events to print and answers to send.
call TableService/Join "$(printf '%s' "$made" | jq '{tableId: .table.id, name: "Shell", bot: true}')" |
    jq -n -r --unbuffered 'foreach inputs as $message ({}; $message.seated // .; . as $me | $message
        | (.error // empty | "fail \(.message)"),
          (.update // empty
            | (.events[] | "say \(.text)"),
              (.prompt // empty
                | "answer \({token: $me.token, promptId: .id, optionId: .options[0].id})"),
              (.result // empty
                | "end I \(if any(.winningSeats[]; . == $me.seat) then "won" else "did not win" end).")))' |
    {
        while read -r verb rest; do
            case $verb in
            say) printf '%s\n' "$rest" ;;
            answer) call TableService/Answer "$rest" >/dev/null ;;
            end) printf '%s\n' "$rest" && exit ;;
            fail) printf '%s\n' "$rest" >&2 ;;
            esac
        done
        exit 1
    }
