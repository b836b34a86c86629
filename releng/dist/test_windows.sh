#!/usr/bin/env bash
# Uses the Windows archive under Wine, from a folder whose name has a space and is not ASCII.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/install.sh
apt_install wine wine64 python3
conda_install "$PWD/target/windows-jdk" --platform win-64 --no-deps openjdk=24
archive=$(MG_PLATFORM=x86_64-windows releng/dist/archive.sh)
exchange=$PWD/releng/dist/exchange.py
jdk=Z:$PWD/target/windows-jdk/Library/lib/jvm

export WINEPREFIX=$PWD/target/wine WINEDEBUG=-all LC_ALL=C.UTF-8
export MGC_JAVA_OPTS="\"-Djava.security.properties=Z:$PWD/releng/dist/wine.security\""
unset JAVA_HOME JAVA_TOOL_OPTIONS MGC_CACHE
scratch=$(mktemp -d --suffix=' with späce')
trap 'wineserver --kill; rm -r "$scratch"' EXIT
python3 -m zipfile --extract "$archive" "$scratch"
cd "$scratch"
launcher=$(echo "$scratch"/mgc-*/bin/mgc.exe)
wineboot >/dev/null 2>&1

# Errors are part of the output, and so is a status other than 0.
under_wine() {
  wine "$@" 2>&1 </dev/null | cat || echo "status $?"
}

mgc() {
  under_wine "$launcher" "$@"
}

mgc --version | diff - <(printf '%s\n' 'mgc: needs Java 25 or newer. Install one, such as Temurin 25, and set JAVA_HOME to it.' 'status 2')
export JAVA_HOME=$jdk

mkdir 'my 数'
printf 'a,b\r\n2,3\r\n' >'my 数/t.csv'
echo 'def twice(a: tensor[n]) = 2 * a' >'my 数/ops.mg'
printf '%s\r\n' 'import "ops.mg"' 'let t = matrix(table("t.csv"))' 'save "ö.npy", t' 'print "größe", twice((t @ exp([[0], [0]]))[0])' >'my 数/π.mg'
echo 'print [[2, 3]] @ [[4, 5]]' >wrong.mg

mgc check wrong.mg | sed -n '1s/: cannot multiply.*//p; $p' | diff - <(printf '%s\n' 'wrong.mg:1: error' 'status 1')
# The second run finds the first one's library in the cache.
for device in cpu cpu reference; do
  mgc run --no-fold --device "$device" 'my 数\π.mg' | diff - <(echo 'größe [10]')
done
rm 'my 数/ö.npy'
mgc build 'my 数\π.mg' -o 'my 数\π.exe' | diff - <(printf '%s\n' 'wrote my 数\π.exe')
(cd 'my 数' && under_wine π.exe | diff - <(echo 'größe [10]') && test -s ö.npy)
mgc lib 'my 数\ops.mg' -o lib | diff - <(printf '%s\n' 'wrote lib\ops.dll, lib\ops.lib and lib\ops.h')
test -s lib/ops.dll -a -s lib/ops.lib -a -s lib/ops.h
python3 -B "$exchange" "Z:$scratch/my 数" wine "$launcher"
echo "dist: the Windows archive works under Wine"
