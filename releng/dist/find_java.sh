# POSIX sh. `find_java PROGRAM` sets JAVA_HOME to a Java 25 or newer that has this program, java or javac, or fails.

is_java() {
  [ -x "$1/bin/$2" ] && [ -r "$1/release" ] || return 1
  while IFS='=".+-' read -r key _ major _; do
    [ "$key" != JAVA_VERSION ] || { [ "$major" -ge 25 ] && export JAVA_HOME="$1"; return; }
  done <"$1/release"
  return 1
}

# An editor that was started from the desktop may have neither JAVA_HOME nor the shell's PATH.
find_java() {
  for candidate in "${JAVA_HOME:-}" /usr/lib/jvm/* /opt/*jdk* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    ! is_java "$candidate" "$1" || return 0
  done
  candidate=$(command -v "$1") && is_java "$(dirname "$(dirname "$(readlink -f "$candidate")")")" "$1"
}
