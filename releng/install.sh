# Sourced by ./dev. Installs what `./dev test --all` needs and the machine lacks.

apt_install() {
  local as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "dev: please install: $*" >&2
    exit 2
  fi
  ((EUID == 0)) || as_root=(sudo)
  echo "dev: installing $*" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Sets `python` to an interpreter that has NumPy.
install_peers() {
  local missing=() tool
  for tool in gcc g++ valgrind shellcheck; do
    command -v "$tool" >/dev/null || missing+=("$tool")
  done
  python=python3
  if ! "$python" -c 'import numpy' 2>/dev/null; then
    python=/usr/bin/python3
    "$python" -c 'import numpy' 2>/dev/null || missing+=(python3-numpy)
  fi
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
}

# Without a JDK 25, gets conda-forge's if micromamba is there to fetch it.
ensure_jdk() {
  local prefix=$PWD/target/jdk
  if ! find_jdk && command -v micromamba >/dev/null; then
    [[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge openjdk=25
    export JAVA_HOME=$prefix/lib/jvm
  fi
}
