#!/usr/bin/env bash
# Install the grader as its users do, outside the checkout, and grade with it.
#
#   tests/install/check.sh [VERSION...]     default: 3.10 3.13
#
# For each Python: from a wheel of the working tree, from git (so, what is committed), and as a
# student's kit. It needs pip's index. Exits 1 if a check fails, 2 if an interpreter is missing.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/../.." && pwd)
(($#)) || set -- 3.10 3.13

# A pyenv shim can be on the PATH and still refuse to run, so each candidate is tried.
find_python() {
  local candidate
  for candidate in "python$1" "$(pyenv prefix "$1" 2>/dev/null)/bin/python$1"; do
    "$candidate" -c 'import ensurepip, sys; print(sys.executable)' 2>/dev/null && return
  done
  echo "check.sh: Python $1, with its venv module, is neither on the PATH nor in pyenv." >&2
  echo "Install it (pyenv install $1), or name the versions to try: $0 3.12" >&2
  exit 2
}

pythons=()
for version; do pythons+=("$(find_python "$version")"); done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH
export GRADER_CACHE=$scratch/cache PIP_DISABLE_PIP_VERSION_CHECK=1

fail() {
  echo "✗ $*" >&2
  exit 1
}

# For each assignment, the first fixture that must score 100.
"${pythons[0]}" - "$checkout" <<'PYTHON'
import json, pathlib, shutil, sys

checkout = pathlib.Path(sys.argv[1])
for spec in checkout.glob("specs/*/assignment.yaml"):
    fixtures = checkout / "fixtures" / spec.parent.name
    cases = json.loads((fixtures / "cases.json").read_bytes())["cases"]
    case = next(c for c in cases if c.get("score") == 100 and not c.get("edits"))
    shutil.copytree(fixtures / "solutions" / case["solution"], f"samples/{spec.parent.name}")
PYTHON

check_installation() {
  local python=$1 source=$2 label=$3 name score
  "$python" -m venv --clear env
  env/bin/pip install --quiet "$source" || fail "$label: pip cannot install it"
  env/bin/grader --help >/dev/null || fail "$label: grader --help fails"
  for name in blackjack card-shuffle lock-n-roll; do
    env/bin/grader grade "samples/$name" --assignment "$name" --json report.json >report.txt ||
      fail "$label: $name is not graded"
    score=$("$python" -c 'import json, sys; print(json.load(sys.stdin)["score"])' <report.json)
    [[ $score == 100 ]] || fail "$label: $name scores $score, not 100:"$'\n'"$(<report.txt)"
    echo "✓ $label: $name scores 100"
  done
}

check_kit() {
  local python=$1 label=$2
  env/bin/grader kit blackjack --out kit.pyz >/dev/null || fail "$label: it cannot be made"
  "$python" -m venv --clear env # a student has neither the grader nor its libraries
  env/bin/python kit.pyz check samples/blackjack >report.txt ||
    fail "$label: a correct program does not pass:"$'\n'"$(<report.txt)"
  echo "✓ $label: a correct program passes"
}

"${pythons[0]}" -m venv env
env/bin/pip wheel --quiet --no-deps --wheel-dir dist "$checkout" || fail "the wheel does not build"

for python in "${pythons[@]}"; do
  version=$("$python" --version)
  check_installation "$python" "git+file://${checkout// /%20}" "$version, from git"
  check_installation "$python" dist/*.whl "$version, from the wheel"
  check_kit "$python" "$version, the kit"
done
