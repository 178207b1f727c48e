#!/bin/bash
# Analyzes the issue that a GitHub event is about, and keeps one comment on it up to date. Prints one
# of the outcomes that docs/bots.md lists. What people wrote only ever moves between files.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
# shellcheck source=github.sh
source "$here/github.sh"

mark='<!-- netopsy -->'
withdrawal="$mark
netopsy has withdrawn this comment, which the issue no longer supports."
repository=$api/repos/${GITHUB_REPOSITORY:?}
netopsy=$(realpath "$(command -v "${NETOPSY:-netopsy}")")
rules=()
if [[ -n ${NETOPSY_RULES:-} ]]; then rules=(--rules "$(realpath "$NETOPSY_RULES")"); fi
confidence=${NETOPSY_CONFIDENCE:-possible}
dry_run=${NETOPSY_DRY_RUN:-false}
feature_requests=${NETOPSY_FEATURE_REQUESTS:-false}
# A misspelt limit must not pass for none.
[[ $confidence =~ ^(possible|likely|confirmed)$ ]] || die "confidence must be possible, likely or confirmed"
[[ $dry_run =~ ^(true|false)$ ]] || die "dry-run must be true or false"
[[ $feature_requests =~ ^(true|false)$ ]] || die "feature-requests must be true or false"

finish() {
    echo "$1"
    exit
}

stay_silent() {
    echo "Silent: $1." >&2
    finish silent
}

# The event holds only one comment, and may be stale by the time that this runs.
read_issue() {
    if ! request GET "$repository/issues/$number"; then
        if [[ $status == 410 ]]; then stay_silent "the issue was deleted"; fi
        fail "read issue $number"
    fi
    mv response opening.json
    comments=$(address comments_url opening.json "$url/comments")
}

read_comments() {
    local next="$comments?per_page=100"
    while [[ -n $next ]]; do
        request GET "$next" || fail "list the comments"
        jq -c '.[]' response >>comments.jsonl
        next=$(header link | sed -n 's/.*<\([^>]*\)>; *rel="next".*/\1/p')
    done
    jq --slurp --arg login "${NETOPSY_LOGIN:-github-actions[bot]}" --arg mark "$mark" \
        'map(select(.user.login == $login and (.body // "" | startswith($mark)))) | first' \
        comments.jsonl >own.json
    own=$(jq '.id | numbers' own.json)
    # netopsy itself decides whose words are evidence.
    jq --slurpfile all comments.jsonl '
        def only($keys): with_entries(select(.key | IN($keys[])));
        def post: only(["title", "body", "user", "author_association"]) | (.user | objects) |= {login, type};
        post + {comments: $all | map(post)}' opening.json >issue.json
}

# Exit codes 1 and 3 are verdicts. The bash of macOS takes an empty array for an unset one.
analyze() {
    local code=0
    "$netopsy" analyze --format "$1" ${rules[@]+"${rules[@]}"} issue.json || code=$?
    [[ $code == [013] ]] || exit "$code"
}

# A cause is worth a comment, and so is an alarming line that is harmless, where nothing else fails.
# That a cause is over is news only to a comment that named it.
is_worth_saying() {
    jq --arg least "$confidence" --arg own "$own" '
        def rank: {possible: 0, likely: 1, confirmed: 2}[.];
        (.verdict | IN("no-fault-found", "no-evidence")) as $calm
        | any(.findings[] | select((.confidence | rank) >= ($least | rank));
            if .kind == "cause" then .status == "active" or ($calm and $own != "")
            else .kind == "harmless" and $calm end)' report.json
}

# The runner would obey a workflow command that stood in a quoted line.
show_comment() {
    local token
    token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
    { echo "::stop-commands::$token" && cat comment.md && echo "::$token::"; } >&2
    if [[ -n ${GITHUB_STEP_SUMMARY:-} ]]; then cat comment.md >>"$GITHUB_STEP_SUMMARY"; fi
}

number=$(jq '.issue | select(. and .pull_request == null) | .number | numbers' "${GITHUB_EVENT_PATH:?}")
[[ -n $number ]] || stay_silent "the event is not about an issue"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

read_issue
scope=$(jq --raw-output --arg wanted "${NETOPSY_LABELS:-}" --arg unwanted "${NETOPSY_SKIP_LABELS:-}" \
    --from-file "$here/scope.jq" opening.json)
[[ $scope != excluded ]] || stay_silent "its labels leave the issue out"
[[ $(jq .locked opening.json) != true ]] || stay_silent "the issue is locked"
read_comments
[[ -n $own || $(jq '.state == "closed"' opening.json) == false ]] || stay_silent "the issue is closed"

objection=
if [[ $scope == feature && $feature_requests == false ]]; then
    objection="the issue is a feature request"
else
    analyze json >report.json
    is_worthy=$(is_worth_saying)
    [[ $is_worthy == true ]] || objection="the thread shows no cause that is at least $confidence"
fi
if [[ -z $objection ]]; then
    analyze markdown >comment.md
    outcome=updated
else
    echo "$withdrawal" >comment.md
    outcome=withdrawn
fi
is_current=$(jq --rawfile new comment.md '.body + "\n" == $new or .body == $new' own.json)
if [[ -n $objection && (-z $own || $is_current == true) ]]; then stay_silent "$objection"; fi
if [[ $dry_run == true ]]; then show_comment; fi
if [[ $is_current == true ]]; then finish unchanged; fi
if [[ $dry_run == true ]]; then finish dry-run; fi

jq --null-input --rawfile body comment.md '{$body}' >payload.json
if [[ -n $own ]]; then
    if request PATCH "$(address url own.json "${comments%/issues/*}/issues/comments/$own")" --data-binary @payload.json; then
        finish "$outcome"
    fi
    [[ $status == 404 ]] || fail "update comment $own"
    [[ -z $objection ]] || stay_silent "$objection"
fi
request POST "$comments" --data-binary @payload.json || fail "post the comment"
finish created
