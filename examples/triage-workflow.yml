# Copy this to .github/workflows/, and replace <owner> with the owner of your copy of netopsy.
name: Triage with netopsy
on:
  issues:
    types: [opened, edited, reopened, labeled, unlabeled]
  issue_comment:
    types: [created, edited, deleted]
permissions:
  issues: write
jobs:
  triage:
    # A bot's comment is no evidence, but a label that it sets may matter.
    if: github.event.issue.pull_request == null && github.event.comment.user.type != 'Bot'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    # Two runs at once could each post a comment.
    concurrency: netopsy-${{ github.event.issue.number }}
    steps:
      # At a release's tag it downloads that release's binary. At any other ref it compiles for minutes.
      - uses: <owner>/netopsy@v0.1.0
        with:
          dry-run: false # true shows what it would say, and says nothing
          # To speak only on triaged bugs, and only with a diagnosis:
          # labels: kind/bug
          # confidence: likely
