#!/usr/bin/env bash
# Follows docs/embedding.md to the letter, in a folder outside the checkout.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/jdk.sh
source releng/install.sh
require_jdk
checkout=$PWD

scratch=$(mktemp -d --suffix=' with space')
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export PATH=$checkout:$tools/bin:$PATH MGC_CACHE=$scratch/cache

# A block after "`NAME`:" is a file. The sh blocks make a script, and the text blocks are what that prints.
awk '
  /^```$/ { inside = 0; file = ""; next }
  /^```/ { inside = 1; if ($0 == "```sh") file = "steps"; if ($0 == "```text") file = "expected"; next }
  inside { if (file != "") print >file; next }
  match($0, /`[A-Za-z\/]+\.[a-z]+`:$/) { file = substr($0, RSTART + 1, RLENGTH - 3) }
' "$checkout/docs/embedding.md"

bash -e steps | diff expected -

ruff format --quiet --check --config "$checkout/benchmarks/ruff.toml" app.py
ruff check --quiet --config "$checkout/benchmarks/ruff.toml" app.py
mypy --strict --no-error-summary --cache-dir "$checkout/target/mypy" app.py

echo "embedding: the manual's examples work"
