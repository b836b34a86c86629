#!/usr/bin/env bash
# Packs target/dist/mgc into an archive beside it, and prints the archive's path.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/dist/platform.sh
releng/dist.sh

name=$(target/dist/mgc/bin/mgc --version | tr ' ' -)
archive=target/dist/$name-$platform.tar.gz
if [[ ! $archive -nt target/dist/mgc ]]; then
  # gzip's usual level saves a tenth more, and takes nearly three times as long.
  tar --create --directory target/dist --transform "s/^mgc/$name/" --sort=name --owner=0 --group=0 --numeric-owner mgc |
    gzip --fast >target/dist-work/new.tar.gz
  mv target/dist-work/new.tar.gz "$archive"
fi
echo "$archive"
