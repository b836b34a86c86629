#!/usr/bin/env bash
# Follows docs/embedding.md to the letter, in a folder outside the checkout.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/jdk.sh
source releng/manual.sh
require_jdk
releng/embedding/repository.sh
checkout=$PWD

scratch=$(mktemp -d --suffix=' with space')
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
mkdir -p src/main/java
cp -r "$checkout/target/dist/maven" .
unset JAVA_TOOL_OPTIONS
export PATH=$checkout:$JAVA_HOME/bin:$PATH MGC_CACHE=$scratch/cache

# Maven reads the user's repository, writes only to one of its own, and may download only from Central.
mvn() {
  MAVEN_OPTS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' "$checkout/mvnw" --batch-mode \
    --global-settings "$checkout/.mvn/settings.xml" "-Dmaven.repo.local=$scratch/repository" \
    "-Dmaven.repo.local.tail=$HOME/.m2/repository" "$@"
}

extract_steps "$checkout/docs/embedding.md"
follow_steps

# The JDK then warns, but nothing needs a flag.
java -cp "target/classes:$(cat classpath)" App 2>warnings | diff <(tail -5 expected) -

# Maven fetches a list of versions only for a range, which would make a user's build depend on the day.
find repository -name 'maven-metadata*' | diff - /dev/null

echo "embedding: the manual's examples work"
