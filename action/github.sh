# shellcheck shell=bash
# Requests to GitHub's REST API, for triage.sh. They keep their files in the current folder.

api=${GITHUB_API_URL:-https://api.github.com}
most_redirects=5

header() { tr -d '\r' <headers | sed -n "s/^$1: *//Ip" | tail -n 1; }

# The token goes nowhere else.
is_api() { [[ $1 == "$api"/* ]]; }

# How many seconds to wait before another try; nothing if another would not help.
patience() {
    if [[ $status == 403 || $status == 429 ]]; then
        if [[ -n $(header retry-after) ]]; then
            header retry-after
        elif [[ $(header x-ratelimit-remaining) == 0 ]]; then
            header x-ratelimit-reset | jq '[. - now | ceil, 0] | max'
        elif grep -qi 'rate limit' response; then
            echo 60
        fi
    # A POST that failed on the way may still have made its comment.
    elif [[ $1 != POST && ($status == 5?? || $status == 000) ]]; then
        echo "$attempt"
    fi
}

# send METHOD URL [CURL OPTION...]: sets $status, and writes the files `response` and `headers`.
send() {
    printf '%s\n' "Authorization: Bearer ${GITHUB_TOKEN:?}" 'Accept: application/vnd.github+json' \
        'Content-Type: application/json' 'X-GitHub-Api-Version: 2022-11-28' >request-headers
    for attempt in 1 2 3; do
        : >response
        : >headers
        status=$(curl --disable --silent --show-error --globoff --max-time 60 --request "$1" \
            --header @request-headers --dump-header headers --output response \
            --write-out '%{http_code}' "${@:2}") || status=000
        pause=$(patience "$1")
        if [[ ! $pause =~ ^[0-9]+$ ]] || ((10#$pause > 120 || attempt == 3)); then return; fi
        sleep "$pause"
    done
}

# request METHOD URL [CURL OPTION...]: as `send`, with redirects followed. It leaves the last address
# in $url, and succeeds on a 2xx. curl's own --location would drop the body after a 301.
request() {
    local method=$1 options=("${@:3}") redirects
    url=$2
    for ((redirects = 0; redirects <= most_redirects; redirects++)); do
        is_api "$url" || die "GitHub pointed outside $api, where the token is not sent"
        send "$method" "$url" ${options[@]+"${options[@]}"}
        case $status in
        2??) return 0 ;;
        301 | 302 | 307 | 308) ;;
        303) method=GET options=() ;;
        *) return 1 ;;
        esac
        url=$(header location)
        if [[ $url == /[!/]* ]]; then url=$(cut -d / -f 1-3 <<<"$api")$url; fi
    done
    die "GitHub answered $status, after $most_redirects redirects already"
}

# address FIELD FILE OTHERWISE: the address that a response gives, which is right after a move.
address() {
    local given
    given=$(jq --raw-output --arg field "$1" '.[$field] | strings' "$2")
    if is_api "$given"; then echo "$given"; else echo "$3"; fi
}

die() {
    echo "$1" >&2
    exit 1
}

fail() { die "Cannot $1: GitHub answered $status $(jq -c .message response 2>/dev/null)"; }
