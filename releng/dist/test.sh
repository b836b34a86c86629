#!/usr/bin/env bash
# Checks that target/dist/mgc survives what archives and installers do to it.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
releng/dist.sh

scratch=$(mktemp -d --suffix=' with späce')
trap 'chmod -R u+w "$scratch" && rm -r "$scratch"' EXIT
copy=$scratch/mgc
echo 'print [[2, 3]] @ exp([[0], [0]])' >"$scratch/größe.mg"

# Runs the program with no Java to be found, and allows no output besides its result.
expect_result() {
  (cd "$scratch" && env -i PATH="$scratch/path" HOME="$scratch/no-home" "$@" run --no-fold --no-cache größe.mg 2>&1) |
    diff - <(echo '[[5]]')
}

mkdir "$scratch/path"
for tool in sh dirname readlink chmod date touch; do
  ln -s "$(command -v "$tool")" "$scratch/path"
done

find target/dist/mgc -type l | diff - /dev/null

# As from a zip archive. AOTMode=on makes it an error if the start-up cache is refused.
cp -r --no-preserve=mode,timestamps target/dist/mgc "$copy"
expect_result MGC_JAVA_OPTS='-XX:AOTMode=on -Xmx2g' sh "$copy/bin/mgc"

# Read-only and through a link. Root may write regardless, so look for changes too.
ln -s "$copy/bin/mgc" "$scratch/link"
chmod -R a-w "$copy"
touch "$scratch/before"
expect_result "$scratch/link"
find "$copy" -cnewer "$scratch/before" | diff - /dev/null

# A start-up cache that does not suit the JVM, or is damaged, is passed over in silence.
expect_result MGC_JAVA_OPTS=-XX:-UseCompressedOops "$scratch/link"
chmod u+w "$copy/lib/mgc.aot"
echo damaged >"$copy/lib/mgc.aot"
expect_result "$scratch/link"

echo "dist: the distribution works"
