#!/usr/bin/env bash
# Uses the distribution, and a checkout's ./mgc, from where and as whom people will.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/jdk.sh
source releng/install.sh
apt_install zsh
archive=$(releng/dist/archive.sh)

scratch=$(mktemp -d --suffix=' with späce')
trap 'chmod -R u+w "$scratch" && rm -r "$scratch"' EXIT
chmod a+rx "$scratch"
umask 022
echo 'print [[2, 3]] @ exp([[0], [0]])' >"$scratch/größe.mg"
echo 'print [[2, 3]] @ [[4, 5]]' >"$scratch/wrong.mg"
mkdir "$scratch/path" "$scratch/unpacked"
for tool in bash sh dirname readlink chmod date touch find mkdir sed uname; do
  ln -s "$(command -v "$tool")" "$scratch/path"
done

fail() {
  echo "dist: $1" >&2
  exit 1
}

# With no Java and no cc to be found, and a home that is missing. Errors are part of the output.
bare() {
  (cd "$scratch" && "${user[@]}" env -i PATH="$scratch/path" HOME="$scratch/no-home" "$@" 2>&1)
}

expect_result() {
  bare "$@" run --no-fold größe.mg | diff - <(echo '[[5]]')
}

expect_line() {
  local output
  output=$(bare "${@:2}") || true
  grep -qE "$1" <<<"$output" || fail "'${*:2}' has no line like '$1': $output"
}

# Read-only, through a link, and as another user.
expect_use_by_a_guest() {
  local folder=$1 launcher=$2 user=("${guest[@]}")
  ln -sf "$folder/$launcher" "$scratch/link"
  chmod -R a-w "$folder"
  expect_result "${@:3}" "$scratch/link"
  expect_line '^wrong.mg:1: error: cannot multiply' "${@:3}" "$scratch/link" check wrong.mg
  expect_line '^\.visible \.entry ' "${@:3}" "$scratch/link" ptx --no-fold größe.mg
  bare "${@:3}" "$scratch/link" mlir größe.mg >"$scratch/größe.mlir"
  bare "${@:3}" "$scratch/link" opt größe.mlir | diff - "$scratch/größe.mlir"
  bare "${@:3}" "$scratch/link" run größe.mlir | diff - <(echo '[[5]]')
  expect_line '^Programs can run' "${@:3}" "$scratch/link" doctor
}

# The table of licences names each library in the jar, and no other.
test_licences() {
  local code places place
  code=$("$JAVA_HOME/bin/jar" --list --file "$home/lib/mgc.jar" | grep -E '\.(class|so|jar)$' | grep -v '^org/mg/')
  mapfile -t places < <(awk -F '|' 'NF == 5 { print $3 }' "$home/licenses/README.md" | grep -oE '[a-z][[:alnum:]]*/[[:alnum:]/]*')
  for place in "${places[@]}"; do
    grep -q "^$place" <<<"$code" || fail "licenses/README.md lists $place, which the jar does not hold"
    code=$(sed "\|^$place|d" <<<"$code")
  done
  [[ -z $code ]] || fail "licenses/README.md has no row for $(head -1 <<<"$code")"
  for place in FastDoubleParser 'Commons Numbers' 'Google Guice' log4j 'Jakarta'; do
    grep -q "$place" "$home/licenses/NOTICE.txt" || fail "licenses/NOTICE.txt lacks $place"
  done
}

# Presses Tab in a real shell, in which mgc only writes its arguments down.
test_completion() {
  mkdir -p "$scratch/models"
  touch "$scratch/models/my net.mg"
  printf '%s\n' "source '$home/share/bash-completion/completions/mgc'" 'mgc() { printf "<%s>" "$@" >typed; }' \
    $'mgc ru\t--dev\tref\tmod\tmy\t' exit |
    (cd "$scratch" && rm -f typed && HOME=$scratch timeout 60 script --quiet --command "$1" /dev/null >/dev/null)
  diff "$scratch/typed" <(printf '<run><--device><reference><models/my net.mg>')
}

# The launcher passes any name on as it is. Each run replaces the file that the others load.
test_eight_at_once() {
  local name=$'@*  $(x) "run\n\'.mg' runs=()
  printf '%s\n' 'save "shared.npy", ones(100000)' 'let a: tensor[n] = load("shared.npy")' 'print sum(a)' >"$scratch/$name"
  for _ in {1..8}; do
    bare MGC_CACHE=shared-cache "$home/bin/mgc" run "$name" | diff - <(echo 100000) &
    runs+=($!)
  done
  for run in "${runs[@]}"; do
    wait "$run"
  done
}

# Java would stop at the unknown flag, so the second run starts none.
test_rerun() {
  expect_result MGC_CACHE=own-cache "$home/bin/mgc"
  expect_result MGC_CACHE=own-cache JAVA_TOOL_OPTIONS=-XX:NoSuchFlag "$home/bin/mgc"
  expect_result MGC_CACHE=own-cache MGC_KEEP=-kept "$home/bin/mgc"
  [[ -s $scratch/-kept/library.so ]] || fail "MGC_KEEP kept no library"
}

# As on a cluster's node, with many CPUs. A long file is parsed by several threads, each with a deep stack.
test_memory_limits() {
  local limit node=(MGC_JAVA_OPTS=-XX:ActiveProcessorCount=128 "$home/bin/mgc")
  { echo 'let a = [5]' && seq --format 'let _a%g = a' 50000; } >"$scratch/long.mg"
  for limit in '-v 8000000' '-v 2000000' '-d 2000000'; do
    (
      ulimit "${limit% *}" "${limit#* }"
      expect_result "${node[@]}"
      bare "${node[@]}" check long.mg | diff - /dev/null
    )
  done
  { echo 'def f0(a) = a' && for i in {1..9000}; do echo "def f$i(a) = f$((i - 1))(a) + 1"; done; } >"$scratch/deep.mg"
  echo 'print f9000([1])' >>"$scratch/deep.mg"
  (ulimit -v 2000000 && expect_line '^mgc: ulimit .* too little memory' "${node[@]}" check deep.mg)
  (ulimit -v 1000000 && bare "${node[@]}" run größe.mg || echo "status $?") | diff - <(printf '%s\n' \
    'mgc: ulimit -v or -d allows 1000000 KiB of memory, and mgc needs 2000000; raise the limit' 'status 2')
}

# The reader needs parts of the JDK, and native code from the jar. pandas wrote the file: a is Snappy, and b Zstandard.
test_parquet() {
  cp releng/dist/two_codecs.parquet "$scratch"
  echo 'print matrix(table("two_codecs.parquet"))' >"$scratch/parquet.mg"
  bare "$home/bin/mgc" run parquet.mg | tr -d ' \n' | diff - <(printf '[[1,0.5],[2,1.5]]')
}

test_archive() {
  tar --extract --file "$archive" --directory "$scratch/unpacked"
  home=$(echo "$scratch"/unpacked/mgc-*)
  find "$home" -type l | diff - /dev/null
  find "$home/java/bin" "$home/llvm" -type f -printf '%f\n' | sed 's/\.so.*//' | LC_ALL=C sort | xargs |
    diff - <(echo clang java libLLVM libclang-cpp lld rerun)
  test_licences
  test_completion 'bash --norc -i'
  test_completion 'zsh -f -i'

  # AOTMode=on makes it an error if the start-up cache is refused.
  expect_use_by_a_guest "$home" bin/mgc MGC_JAVA_OPTS='-XX:AOTMode=on -Xmx2g'

  test_eight_at_once
  test_rerun
  test_parquet
  test_memory_limits

  # A start-up cache that does not suit the JVM is passed over in silence. Root may write anywhere, so look for changes.
  touch "$scratch/before"
  expect_result MGC_JAVA_OPTS=-XX:-UseCompressedOops "$home/bin/mgc"
  find "$home" -cnewer "$scratch/before" | diff - /dev/null

  # As from a zip archive, without dates and run bits.
  chmod -R u+w "$home"
  find "$home" -type f -exec chmod a-x {} + -exec touch {} +
  expect_result MGC_JAVA_OPTS='-XX:AOTMode=on -Xmx2g' sh "$home/bin/mgc"

  echo damaged >"$home/lib/mgc.aot"
  expect_result "$home/bin/mgc"
  rm "$home"/llvm/libclang-cpp*
  expect_line '^LLVM +NO .*clang cannot start.*libclang-cpp' "$home/bin/mgc" doctor
  expect_line '^mgc: .*clang cannot start' "$home/bin/mgc" run --no-cache größe.mg
  rm "$home/java/bin/java"
  expect_line '^mgc: .*java/bin/java is missing' "$home/bin/mgc" doctor
}

# A clone as it is after its first run, which takes too long to repeat here.
test_checkout() {
  local clone=$scratch/clone jdk=$JAVA_HOME user=("${guest[@]}")
  mkdir "$clone"
  tar --create --format=posix mgc pom.xml docs releng/{*.sh,dist} org.mg.*/{pom.xml,src/main} \
    org.mg.codegen/{native.xml,target/llvm} target/mgc | tar --extract --directory "$clone"
  if ! "${guest[@]}" test -x "$jdk/bin/javac"; then
    jdk=$clone/jdk
    cp -rLp "$JAVA_HOME" "$jdk"
  fi
  chmod -R a+rX "$clone"
  expect_use_by_a_guest "$clone" mgc JAVA_HOME="$jdk"
  touch "$clone/pom.xml"
  expect_line "^mgc: I have to build myself" JAVA_HOME="$jdk" "$clone/mgc" --version
}

find_jdk || install_jdk
user=() guest=()
if ((EUID == 0)); then
  guest=(setpriv --reuid=65534 --regid=65534 --clear-groups)
elif sudo -n -u nobody true 2>/dev/null; then
  guest=(sudo -n -u nobody)
else
  echo "dist: without root or sudo, nothing is run as another user" >&2
fi
test_archive
test_checkout
echo "dist: the archive and a moved checkout work"
