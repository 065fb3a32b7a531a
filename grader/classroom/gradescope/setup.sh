#!/usr/bin/env bash
# Gradescope runs this once, to build the image. The system's Python is left as it is.
set -euo pipefail
root=${AUTOGRADER:-/autograder}
cd "$root/source"
trap 'echo "THE AUTOGRADER IS NOT READY. The reason is just above." >&2' ERR

mapfile -t packages < packages.txt
satisfy=(apt-get satisfy --yes --no-remove --no-install-recommends "${packages[@]}")
if ! plan=$("${satisfy[@]}" --simulate 2>&1) || grep --quiet '^Inst ' <<< "$plan"; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive "${satisfy[@]}"
fi
if grep --quiet jdk packages.txt && javac -version 2>&1 | grep -E '^javac (1[0-6]?|9)\b'; then
  echo "Students' Java needs 17 or later; choose it with update-java-alternatives." >&2
  false
fi
python3 -m venv "$root/venv"
"$root/venv/bin/pip" install --quiet --no-cache-dir --requirement requirements.txt
"$root/venv/bin/python" -m compileall -q grader

# Fail now, rather than at the first submission. This also does the compilers' one-time work.
"$root/venv/bin/python" -m grader.classroom.gradescope.trial "$root"
