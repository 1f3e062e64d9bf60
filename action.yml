name: Moot
description: Several AI models review a pull request, try to refute each other, and post what stands.
inputs:
  members:
    description: >-
      Two to eight, as provider/model, a line each or with commas between. A line may go on with
      flags of `moot connections add`. Keys come from the providers' usual variables.
    required: true
  arguments:
    description: More flags for `moot review`, such as --cost-limit 2 --fail-on medium.
    default: ""
  pr:
    description: The pull request's address.
    default: ${{ github.event.pull_request.html_url }}
  post:
    description: False leaves the pull request alone.
    default: "true"
  token:
    description: It needs to read contents, and to write to pull requests.
    default: ${{ github.token }}
  login:
    description: The account of an app whose token you give, such as my-app[bot].
    default: ""
  install:
    description: False uses the moot that is on the PATH.
    default: "true"
outputs:
  exit:
    description: The verdict's exit status, whether or not the post succeeded.
    value: ${{ steps.review.outputs.exit }}
  sarif:
    description: A file of the findings, for code scanning. Empty if the review is incomplete.
    value: ${{ steps.review.outputs.sarif }}
runs:
  using: composite
  steps:
    - name: Install Moot
      if: inputs.install != 'false'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/bin/action/install.sh"
    - name: Review
      id: review
      shell: bash
      env:
        INPUT_MEMBERS: ${{ inputs.members }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_PR: ${{ inputs.pr }}
        INPUT_POST: ${{ inputs.post }}
        GH_TOKEN: ${{ inputs.token }}
        MOOT_GITHUB_LOGIN: ${{ inputs.login }}
      run: bash "$GITHUB_ACTION_PATH/bin/action/review.sh"
