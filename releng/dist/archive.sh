#!/usr/bin/env bash
# Packs the platform's distribution into an archive in target/dist, and prints the archive's path.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/dist/platform.sh
releng/dist.sh

name=$(./mgc --version | tr ' ' -)
work=target/dist-work/$platform/archive
archive=target/dist/$name-$classifier.tar.gz
[[ $platform != *-windows ]] || archive=${archive%.tar.gz}.zip

if [[ ! $archive -nt $dist ]]; then
  rm -rf "$work"
  mkdir "$work"
  cp --archive --link "$dist" "$work/$name"
  if [[ $archive == *.zip ]]; then
    (cd "$work" && python3 -m zipfile --create new "$name")
  else
    # gzip's usual level saves a tenth more, and takes nearly three times as long.
    tar --create --directory "$work" --sort=name --owner=0 --group=0 --numeric-owner "$name" | gzip --fast >"$work/new"
  fi
  mv "$work/new" "$archive"
  rm -r "$work"
fi
echo "$archive"
