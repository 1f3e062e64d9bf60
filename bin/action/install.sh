#!/usr/bin/env bash
# Installs the Action's own copy of Moot, for this job only.
set -euo pipefail

# Out of the workspace, whose files are the pull request's.
cd "$RUNNER_TEMP"
npm install --global --prefix moot-program --install-links --no-audit --no-fund "$GITHUB_ACTION_PATH"
moot-program/bin/moot --version
echo "$RUNNER_TEMP/moot-program/bin" >> "$GITHUB_PATH"
