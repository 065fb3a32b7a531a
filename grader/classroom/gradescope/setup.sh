#!/usr/bin/env bash
# Gradescope runs this once, to build the image. The system's Python is left as it is.
set -euo pipefail
root=${AUTOGRADER:-/autograder}
cd "$root/source"

mapfile -t packages < packages.txt
if ! dpkg --status "${packages[@]}" > /dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${packages[@]}"
fi
python3 -m venv "$root/venv"
"$root/venv/bin/pip" install --quiet --requirement requirements.txt

# Fail now, rather than at the first submission.
"$root/venv/bin/python" -c '
import grader.classroom.gradescope.run
from grader.spec.catalogue import find_assignment
find_assignment()'
