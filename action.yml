name: netopsy
description: Diagnose the Kubernetes output in an issue's thread, and keep one comment up to date.
inputs:
  token:
    description: A token that may write issue comments.
    default: ${{ github.token }}
  login:
    description: The account that the token posts as. Only its comment is ever edited.
    default: github-actions[bot]
  binary:
    description: The path of a netopsy binary. Without one, this action takes that of its release, or else builds one with cargo.
    default: ''
  rules:
    description: A folder of further rules.
    default: ''
  labels:
    description: Only issues with one of these labels, parted by commas or lines. Without any, all issues.
    default: ''
  skip-labels:
    description: No issue with one of these labels.
    default: ''
  confidence:
    description: The least confidence that is worth a comment. One of possible, likely and confirmed.
    default: possible
  feature-requests:
    description: Whether to comment on feature requests too.
    default: 'false'
  dry-run:
    description: Whether to show the comment in the log and the job's summary, and leave the issue alone.
    default: 'false'
outputs:
  outcome:
    description: One of created, updated, unchanged, withdrawn, silent and dry-run.
    value: ${{ steps.triage.outputs.outcome }}
runs:
  using: composite
  steps:
    - if: inputs.binary == ''
      shell: bash
      # In a composite action these two have their values only here, and not in `run`.
      env:
        NETOPSY_REPOSITORY: ${{ github.action_repository }}
        NETOPSY_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" "$RUNNER_TEMP/netopsy"
    - id: triage
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        NETOPSY: ${{ inputs.binary || format('{0}/netopsy/bin/netopsy', runner.temp) }}
        NETOPSY_LOGIN: ${{ inputs.login }}
        NETOPSY_RULES: ${{ inputs.rules }}
        NETOPSY_LABELS: ${{ inputs.labels }}
        NETOPSY_SKIP_LABELS: ${{ inputs.skip-labels }}
        NETOPSY_CONFIDENCE: ${{ inputs.confidence }}
        NETOPSY_FEATURE_REQUESTS: ${{ inputs.feature-requests }}
        NETOPSY_DRY_RUN: ${{ inputs.dry-run }}
      run: |
        outcome=$(bash "$GITHUB_ACTION_PATH/action/triage.sh")
        echo "outcome=$outcome" | tee -a "$GITHUB_OUTPUT"
