#!/usr/bin/env bash
# Builds target/dist/maven: a Maven repository with the Java API, and those of our modules that it needs.
#
# usage: repository.sh [--spark]    With org.mg.spark too, whose build downloads Spark.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/jdk.sh
require_jdk

repository=target/dist/maven
version=$(./mgc --version)
version=${version#mgc }

# add FILE ARTIFACT ENDING
add() {
  local copy=$repository/org/mg/$2/$version/$2-$version$3
  install -D --mode=644 "$1" "$copy"
  sha1sum <"$copy" | cut -d ' ' -f 1 >"$copy.sha1"
}

modules=(org.mg.{dsl,codegen,gpu,simulator,runtime})
if [[ ${1:-} == --spark ]]; then
  ./mvnw --batch-mode --quiet -Dquick -Dmaven.test.skip -Pspark -pl org.mg.spark -am package
  modules+=(org.mg.spark)
fi

rm -rf "$repository"
add pom.xml org.mg.parent .pom
for module in "${modules[@]}"; do
  add "$module/pom.xml" "$module" .pom
  add "$module/target/$module-$version.jar" "$module" .jar
done

# An IDE shows the API's documentation from its sources.
"$JAVA_HOME/bin/jar" --create --file target/api-sources.jar -C org.mg.runtime/src/main/java org/mg/runtime/api
add target/api-sources.jar org.mg.runtime -sources.jar
