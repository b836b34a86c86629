#!/usr/bin/env bash
# Builds the platform's distribution: the compiler with its own LLVM, and no symbolic links, so that any archive can hold it.
# This machine's also has its own Java, since jlink and the start-up cache need the platform's JDK to run.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
source releng/jdk.sh
source releng/install.sh
source releng/dist/platform.sh

work=$PWD/target/dist-work/$platform
staged=$work/staged
jar=target/mgc/mgc.jar
mgc_java=$staged/java/bin/java mgc_lib=$staged/lib mgc_llvm=$staged/llvm
source releng/dist/jvm.sh

is_current() {
  [[ -d $dist && -e $work/stamp ]] &&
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
  chmod a+x "$staged"/java/{bin/java,lib/jspawnhelper}
  printf '%s\n' java/{bin/java,lib/jspawnhelper} >>"$mgc_lib/programs"
  date -r "$mgc_lib/mgc.jar" +%s >"$mgc_lib/jar-date"
  if ! record_start_up_cache releng/warm_up.mg >"$work/warm-up.log" 2>&1; then
    echo "dist.sh: the packaged compiler cannot run a program; see $work/warm-up.log" >&2
    exit 70
  fi
}

add_llvm() {
  local version library
  if [[ $platform == "$host" ]]; then
    cp -rL org.mg.codegen/target/llvm "$staged"
    return
  fi
  version=$(sed -n 's|.*<llvm.version>\(.*\)</.*|\1|p' pom.xml)
  ./mvnw --batch-mode --quiet --non-recursive org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack \
    "-Dartifact=org.bytedeco:llvm:$version:jar:$classifier" "-DoutputDirectory=$work/llvm" "-DmarkersDirectory=$work/llvm" \
    "-Dmdep.unpack.includes=$(printf '*/*/*/*/%s,' {clang,lld}{,.exe} lib{LLVM,clang-cpp}.{so,dylib})" >&2
  mv "$work/llvm/org/bytedeco/llvm/$classifier" "$mgc_llvm"
  rm -r "$work/llvm"
  chmod a+x "$mgc_llvm"/{clang,lld}*
  # On Linux a library goes by its soname.
  for library in "$mgc_llvm"/*.so; do
    [[ ! -e $library ]] || mv "$library" "$library.${version%.*-*}"
  done
}

add_launcher() {
  local launchers=org.mg.codegen/target/launchers/$platform
  if [[ $platform == *-windows ]]; then
    cp "$launchers/mgc.exe" "$staged/bin"
    return
  fi
  cp releng/dist/mgc "$staged/bin"
  cp releng/dist/{jvm,find_java}.sh "$mgc_lib"
  [[ $platform != *-linux ]] || install "$launchers/rerun" "$mgc_llvm"
  (cd "$staged" && find bin llvm -type f -executable | sort) >"$mgc_lib/programs"
}

add_notices() {
  local notices=(META-INF/NOTICE{,.txt,.md})
  (cd "$work" && "$JAVA_HOME/bin/jar" --extract --file "$mgc_lib/mgc.jar" "${notices[@]}" &&
    cat META-INF/NOTICE* >"$staged/licenses/NOTICE.txt" && rm -r META-INF)
}

add_completion() {
  mkdir -p "$staged/share/bash-completion/completions"
  ./mgc completion >"$staged/share/bash-completion/completions/mgc"
}

build() {
  echo "dist.sh: building mgc for $platform" >&2
  rm -rf "$work/stamp" "$work"/{java,llvm} "$staged"
  touch "$work/started"
  mkdir -p "$staged/bin" "$mgc_lib"
  cp "$jar" "$mgc_lib"
  cp -r releng/dist/licenses "$staged"
  add_llvm
  add_launcher
  [[ $platform != "$host" ]] || add_java
  add_notices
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
