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
    description: The path of a netopsy binary. Without one, this action builds its own with cargo.
    default: ''
  rules:
    description: A folder of further rules.
    default: ''
outputs:
  outcome:
    description: One of created, updated, unchanged and silent.
    value: ${{ steps.triage.outputs.outcome }}
runs:
  using: composite
  steps:
    - if: inputs.binary == ''
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/netopsy"
    - id: triage
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        NETOPSY: ${{ inputs.binary || format('{0}/netopsy/bin/netopsy', runner.temp) }}
        NETOPSY_LOGIN: ${{ inputs.login }}
        NETOPSY_RULES: ${{ inputs.rules }}
      run: |
        outcome=$(bash "$GITHUB_ACTION_PATH/action/triage.sh")
        echo "outcome=$outcome" | tee -a "$GITHUB_OUTPUT"
