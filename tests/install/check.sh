#!/usr/bin/env bash
# Install the grader as its users do, outside the checkout, and grade with it.
#
#   tests/install/check.sh [VERSION...]     default: 3.10 3.14
#
# For each Python: from a wheel of the working tree, from git (so, what is committed), and as a
# student's kit. As root, also as Gradescope's autograder, on the system's Python.
# It needs pip's index. Exits 1 if a check fails, 2 if an interpreter is missing.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/../.." && pwd)
(($#)) || set -- 3.10 3.14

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

# Each of these needs files or libraries that a plain grade does not.
check_features() {
  local label=$1 example
  rm -rf examples next-year class results
  cp -r "$checkout/docs/examples" examples
  for example in piped calls drivers pig; do
    env/bin/grader verify "examples/$example" >report.txt 2>&1 ||
      fail "$label: the example $example fails:"$'\n'"$(<report.txt)"
  done
  env/bin/grader kit examples/pig --out pig.pyz >/dev/null || fail "$label: pig has no kit"
  mkdir next-year class
  echo '{name: next-year, extends: blackjack, settings: {dealer_stands_on: 16}}' >next-year/assignment.yaml
  env/bin/grader verify next-year >report.txt || fail "$label: settings fail:"$'\n'"$(<report.txt)"
  cp -r samples/blackjack class/ann
  cp -r samples/blackjack class/bob
  env/bin/grader batch class --out results >report.txt 2>&1 ||
    fail "$label: a class is not graded:"$'\n'"$(<report.txt)"
  grep --quiet 'ann.*bob' results/similar.csv || fail "$label: a copy is not noticed"
  env/bin/grader mark results --status >report.txt || true
  grep --quiet bob report.txt || fail "$label: marking fails:"$'\n'"$(<report.txt)"
  echo "✓ $label: examples, settings, a class and its marking work"
}

# Python programs run on the grader's own interpreter, whose library the stubs reach into.
check_python_programs() {
  local label=$1
  mkdir -p tests
  cp -r "$checkout/tests/conftest.py" "$checkout/tests/run" tests
  env/bin/pip install --quiet pytest hypothesis
  env/bin/python -m pytest --quiet -k 'not (test_in_c or java or cpp)' \
    tests/run/test_{ordinary,repeating,streams}.py >report.txt ||
    fail "$label: ordinary programs fail:"$'\n'"$(<report.txt)"
  echo "✓ $label: ordinary programs work"
}

check_kit() {
  local python=$1 label=$2
  env/bin/grader kit blackjack --out kit.pyz >/dev/null || fail "$label: it cannot be made"
  "$python" -m venv --clear env # a student has neither the grader nor its libraries
  env/bin/python kit.pyz check samples/blackjack >report.txt ||
    fail "$label: a correct program does not pass:"$'\n'"$(<report.txt)"
  env/bin/python pig.pyz check examples/pig/reference >report.txt ||
    fail "$label: a correct program does not pass its explored games:"$'\n'"$(<report.txt)"
  echo "✓ $label: a correct program passes"
}

# The real setup.sh and run_autograder, as in a container whose host has no Landlock.
check_gradescope() {
  local root=$scratch/autograder
  local container=(env/bin/python "$checkout/tests/containment/docker.py" --no-landlock
    env AUTOGRADER="$root" PATH=/usr/sbin:/usr/bin:/sbin:/bin)
  chmod 711 "$scratch"
  env/bin/grader export gradescope --out autograder.zip 2>/dev/null
  env/bin/python -m zipfile --extract autograder.zip "$root/source"
  "${container[@]}" bash "$root/source/setup.sh" >report.txt 2>&1 ||
    fail "Gradescope: the set-up fails:"$'\n'"$(<report.txt)"
  cp -r samples/blackjack/. "$root/submission"
  echo '{"created_at": "2026-10-28T10:00:00Z", "assignment": {}}' >"$root/submission_metadata.json"
  "${container[@]}" bash "$root/source/run_autograder" || fail "Gradescope: nothing is graded"
  grep --quiet '"score": 100,' "$root/results/results.json" || fail "Gradescope: the score is not 100"
  echo "✓ Gradescope, without Landlock: blackjack scores 100"
}

"${pythons[0]}" -m venv env
env/bin/pip wheel --quiet --no-deps --wheel-dir dist "$checkout" || fail "the wheel does not build"
env/bin/pip install --quiet dist/*.whl

# For each assignment, the first fixture that must score 100.
env/bin/python -I - "$checkout" <<'PYTHON'
import pathlib, shutil, sys

from grader.spec.catalogue import find_assignment
from grader.verify.fixtures import read_fixtures

for spec in pathlib.Path(sys.argv[1]).glob("specs/*/assignment.yaml"):
    fixtures = read_fixtures(find_assignment(str(spec.parent)))
    flawless = next(f for f in fixtures if f.expectation.score == 100 and not f.edits)
    shutil.copytree(flawless.path, f"samples/{spec.parent.name}")
PYTHON

if ((EUID == 0)) && command -v apt-get >/dev/null; then check_gradescope; fi

for python in "${pythons[@]}"; do
  version=$("$python" --version)
  check_installation "$python" "git+file://${checkout// /%20}" "$version, from git"
  check_installation "$python" dist/*.whl "$version, from the wheel"
  check_features "$version, from the wheel"
  check_python_programs "$version"
  check_kit "$python" "$version, the kit"
done
