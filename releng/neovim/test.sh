#!/usr/bin/env bash
# Checks that headless Neovim gets diagnostics with the set-up in docs/editors.md.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/install.sh

root=$PWD
releng/dist.sh
conda_install "$root/target/neovim" nvim=0.12

home=$(mktemp -d --suffix=' with space')
trap 'rm -r "$home"' EXIT
awk '/^```/ { inside = /^```lua$/; next } inside' docs/editors.md >"$home/init.lua"
printf 'let größe = [[1, 2, 3]]\nprint größe @ größe\n' >"$home/größe.mg"

cd "$home"
env -i HOME="$home" PATH="$root/target/dist/mgc/bin:/usr/bin:/bin" LANG=C.UTF-8 \
  "$root/target/neovim/bin/nvim" --headless -n -i NONE -u init.lua größe.mg -l "$root/releng/neovim/check.lua"
echo "neovim: the documented set-up works"
