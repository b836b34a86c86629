#!/usr/bin/env bash
# Installs the Python package outside the checkout, from its wheel and from git's last commit, and follows docs/python.md.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/install.sh
source releng/manual.sh
install_conda_tools
checkout=$PWD
wheel=$checkout/$("$tools/bin/python" -B releng/python/wheel_backend.py target/dist)

scratch=$(mktemp -d --suffix=' with späce')
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export MGC_CACHE=$scratch/cache PYTHONDONTWRITEBYTECODE=1
extract_steps "$checkout/docs/python.md"

# The environment gets NumPy and the tests' libraries from the tools' own.
follow_the_manual() {
  "$tools/bin/python" -m venv --clear --system-site-packages --without-pip environment
  environment/bin/python -m pip install --quiet --no-index "$1"
  PATH=$scratch/environment/bin:$PATH follow_steps
}

follow_the_manual "$wheel"
PATH=$scratch/environment/bin:$PATH python -m pytest --quiet "$checkout/python/tests"
environment/bin/python -m mypy --strict --no-error-summary --cache-dir "$checkout/target/mypy" \
  --disable-error-code import-untyped fit.py
follow_the_manual "git+$("$tools/bin/python" -c 'import pathlib, sys; print(pathlib.Path(sys.argv[1]).as_uri())' "$checkout")"

echo "python: the wheel and an install from git work"
