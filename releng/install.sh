# Sourced from the root of the checkout. Installs what a task needs and the machine lacks.

tools=$PWD/target/tools

apt_install() {
  local missing=() as_root=() package
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      command -v "$package" >/dev/null || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  require_program apt-get "${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -o DPkg::Lock::Timeout=600 update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qq \
    --no-install-recommends "${missing[@]}" >/dev/null
}

install_conda_tools() {
  conda_install "$tools" python=3.11 numpy=2 pandas pyarrow safetensors pytorch-cpu jax scipy joblib dask-core \
    ipykernel nbclient pytest pip ruff=0.16 mypy=2 shellcheck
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
