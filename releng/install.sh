# Sourced by ./dev. Installs what `./dev test --all` needs and the machine lacks.

tools=$PWD/target/tools

install_c_tools() {
  local missing=() as_root=() tool
  for tool in gcc g++ valgrind; do
    command -v "$tool" >/dev/null || missing+=("$tool")
  done
  ((${#missing[@]} > 0)) || return 0
  require_program apt-get "${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq "${missing[@]}" >/dev/null
}

install_conda_tools() {
  conda_install "$tools" python=3.11 numpy=2 ruff=0.16 mypy=2 shellcheck
}

install_jdk() {
  conda_install "$PWD/target/jdk" openjdk=25
  export JAVA_HOME=$PWD/target/jdk/lib/jvm
}

conda_install() {
  local prefix=$1 packages=${*:2}
  [[ $(cat "$prefix/.packages" 2>/dev/null) != "$packages" ]] || return 0
  require_program micromamba "$packages"
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
  echo "$packages" >"$prefix/.packages"
}

require_program() {
  if ! command -v "$1" >/dev/null; then
    echo "dev: needs $1 on the PATH, to install $2" >&2
    exit 2
  fi
  echo "dev: installing $2" >&2
}
