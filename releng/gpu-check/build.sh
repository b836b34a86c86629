#!/usr/bin/env bash
# Builds target/gpu-check, a folder to take to a machine with a GPU. docs/gpu.md says what it checks.
#
# usage: build.sh [ARCH [FOLDER...]]    The oldest GPU to run on (default: sm_80), and folders of further cases.
set -euo pipefail

arch=${1:-sm_80}
more_cases=()
for folder in "${@:2}"; do
  more_cases+=("$(realpath --canonicalize-existing "$folder")")
done

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/jdk.sh
require_jdk

max_bytes=60000000
jar=$PWD/target/mgc/mgc.jar
tests=org.mg.tests/src/test
work=$PWD/target/gpu-check-work
staged=$work/gpu-check

add_programs() {
  mkdir "$staged/programs"
  cp -rL "$tests/resources/cases" examples "${more_cases[@]}" "$staged/programs"
  cp "$tests"/resources/examples/*.json "$staged/programs/examples"
  (cd "$staged" && "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 --sun-misc-unsafe-memory-access=allow \
    "-Dmg.llvm=$OLDPWD/org.mg.codegen/target/llvm" -cp "$jar:$work/classes" org.mg.tests.gpucheck.Packer . "$arch")
}

add_real_work() {
  local precision
  mkdir "$staged/real-work"
  cp benchmarks/{in_process,real_work_{gpu,inputs,jax,torch}}.py "$staged/real-work"
  for precision in f64 f32; do
    ./mgc build benchmarks/real_work_gpu.mg --device cuda --arch "$arch" --precision "$precision" \
      -o "$staged/real-work/$precision.exe" >/dev/null
  done
}

# Mostly PTX text, which packs to a fifth.
pack_compiled() {
  local compiled=('(' -name '*.exe' -o -name '*.so' ')')
  find "$staged" "${compiled[@]}" -exec strip {} + -exec chmod a+x {} +
  (cd "$staged" && find . "${compiled[@]}" -print0 |
    tar --create --gzip --file compiled.tar.gz --null --files-from - --remove-files)
}

# The compiler stays at home.
add_checker() {
  (cd "$work/classes" && "$JAVA_HOME/bin/jar" --extract --file "$jar" \
    org/mg/{gpu,runtime,dsl/{program,shape,source,util},codegen/{machine,toolchain}} jcuda lib/libJCudaDriver \
    com/google/{gson,common/{base,collect,hash,io,math,primitives,util}})
  "$JAVA_HOME/bin/jar" --create --file "$staged/check.jar" -C "$work/classes" .
  cp releng/gpu-check/run "$staged"
}

add_java() {
  "$JAVA_HOME/bin/jlink" -J-XX:TieredStopAtLevel=1 --add-modules java.logging --compress zip-9 \
    --strip-java-debug-attributes --no-header-files --no-man-pages --output "$work/java"
  cp -rL "$work/java" "$staged/java"
  strip "$staged/java/lib/server/libjvm.so"
  cp -r releng/dist/licenses "$staged"
  mv "$staged/java/legal" "$staged/licenses/java"
}

./mgc --version >/dev/null
echo "gpu-check: building target/gpu-check for $arch" >&2
rm -rf "$work"
mkdir -p "$staged"
"$JAVA_HOME/bin/javac" -cp "$jar" -d "$work/classes" "$tests"/java/org/mg/tests/gpucheck/*.java
add_programs
add_real_work
pack_compiled
add_checker
add_java
chmod -R u+w,a+rX "$staged"

bytes=$(du --summarize --bytes "$staged" | cut -f1)
if ((bytes >= max_bytes)); then
  echo "gpu-check: the folder has $bytes bytes, and must stay under $max_bytes" >&2
  exit 1
fi
rm -rf target/gpu-check
mv "$staged" target/gpu-check
rm -r "$work"
echo "gpu-check: wrote target/gpu-check ($((bytes / 1000000)) MB); copy it to a GPU machine and run: sh gpu-check/run"
