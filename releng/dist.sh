#!/usr/bin/env bash
# Builds target/dist/mgc: the compiler with its own Java and LLVM, and no symbolic links, so that any archive can hold it.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
source releng/jdk.sh
source releng/install.sh
source releng/dist/platform.sh

dist=$PWD/target/dist/mgc
work=$PWD/target/dist-work
staged=$work/mgc
jar=target/mgc/mgc.jar
mgc_java=$staged/java/bin/java mgc_lib=$staged/lib mgc_llvm=$staged/llvm
source releng/dist/jvm.sh

is_current() {
  [[ -x $dist/bin/mgc && -e $work/stamp ]] &&
    [[ -z $(find "$jar" releng/{dist.sh,dist,warm_up.*} "$JAVA_HOME/release" -newer "$work/stamp" -print -quit) ]]
}

add_java() {
  local modules
  modules=$("$JAVA_HOME/bin/jdeps" -J-XX:TieredStopAtLevel=1 --print-module-deps --ignore-missing-deps \
    --multi-release base "$jar")
  "$JAVA_HOME/bin/jlink" -J-XX:TieredStopAtLevel=1 --add-modules "$modules" \
    --strip-java-debug-attributes --no-header-files --no-man-pages --output "$work/java"
  cp -rL --no-preserve=mode "$work/java" "$staged/java"
  rm -rf "$work/java" "$staged"/java/bin/{jfr,keytool}
  mv "$staged/java/legal" "$staged/licenses/java"
}

add_notices() {
  local notices=(META-INF/NOTICE{,.txt,.md})
  (cd "$work" && "$JAVA_HOME/bin/jar" --extract --file "$mgc_lib/mgc.jar" "${notices[@]}" &&
    cat META-INF/NOTICE* >"$staged/licenses/NOTICE.txt" && rm -r META-INF)
}

add_completion() {
  mkdir -p "$staged/share/bash-completion/completions"
  "$staged/bin/mgc" completion >"$staged/share/bash-completion/completions/mgc"
}

build() {
  echo "dist.sh: building target/dist/mgc for $platform" >&2
  rm -rf "$work/stamp" "$work/java" "$staged"
  touch "$work/started"
  mkdir -p "$staged/bin" "$mgc_lib"
  cp releng/dist/mgc "$staged/bin"
  cp "$jar" releng/dist/jvm.sh "$mgc_lib"
  cp -rL org.mg.codegen/target/llvm releng/dist/licenses "$staged"
  add_java
  add_notices
  printf '%s\n' "${programs[@]}" >"$mgc_lib/programs"
  (cd "$staged" && chmod a+x "${programs[@]}")
  date -r "$mgc_lib/mgc.jar" +%s >"$mgc_lib/jar-date"
  if ! record_start_up_cache releng/warm_up.mg >"$work/warm-up.log" 2>&1; then
    echo "dist.sh: the packaged compiler cannot run a program; see $work/warm-up.log" >&2
    exit 70
  fi
  add_completion
  chmod -R u+w,a+rX "$staged"
  rm -rf "$dist"
  mv "$staged" "$dist"
  mv "$work/started" "$work/stamp"
}

find_jdk || install_jdk
./mgc --version >/dev/null
mkdir -p "$work" target/dist
exec 9>"$work/lock"
flock 9
is_current || build
