# Sourced by ./mgc and ./dev. find_jdk sets JAVA_HOME to a JDK 25 or newer, or fails.

# shellcheck source=releng/dist/find_java.sh
source "${BASH_SOURCE[0]%/*}/dist/find_java.sh"

find_jdk() {
  find_java javac
}

require_jdk() {
  find_jdk && return
  echo "${0##*/}: needs JDK 25 or newer. Install one (such as Temurin 25, or openjdk=25 from conda-forge)," \
    "and set JAVA_HOME to it." >&2
  exit 2
}
