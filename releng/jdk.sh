# Sourced by ./mgc and ./dev. find_jdk sets JAVA_HOME to a JDK 25 or newer, or fails.

is_jdk() {
  local line
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while read -r line; do
    [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]] && { ((BASH_REMATCH[1] >= 25)); return; }
  done <"$1/release"
  return 1
}

find_jdk() {
  local home javac
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /opt/*jdk* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    is_jdk "$home" && { export JAVA_HOME=$home; return; }
  done
  javac=$(command -v javac) && home=$(dirname "$(dirname "$(readlink -f "$javac")")") && is_jdk "$home" &&
    export JAVA_HOME=$home
}

require_jdk() {
  find_jdk && return
  echo "${0##*/}: needs JDK 25 or newer. Install one (such as Temurin 25, or openjdk=25 from conda-forge)," \
    "and set JAVA_HOME to it." >&2
  exit 2
}
