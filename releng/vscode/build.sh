#!/usr/bin/env bash
# Builds and tests the VS Code extension.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/install.sh
source releng/dist/platform.sh

root=$PWD
work=$root/target/vscode
vsix=$root/target/dist/mountain-goat-$vscode_target.vsix
cd releng/vscode

usage() {
  cat <<'END'
usage: releng/vscode/build.sh COMMAND

  package     Write the .vsix under target/dist.
  test [...]  Lint, unit tests, and the .vsix in real VS Code. Further arguments go to Playwright.
  format      Format the sources.
  screenshot  Take docs/images/vscode.png again.
END
}

install_libraries() {
  # The tests and scripts are TypeScript, which Node runs as it is from 22.18 on.
  if ! node -e 'process.exit(process.features.typescript ? 0 : 1)' 2>/dev/null; then
    conda_install "$root/target/node" 'nodejs>=22.18,<23'
    PATH=$root/target/node/bin:$PATH
  fi
  PATH=$PWD/node_modules/.bin:$PATH
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund
}

package() {
  "$root/releng/dist.sh"
  local inputs=(src language images README.md package*.json assemble.ts build.sh "$dist/lib/mgc.jar")
  [[ ! -e $vsix || -n $(find "${inputs[@]}" -newer "$vsix" -print -quit) ]] || return 0
  rm -rf "$work/extension"
  node assemble.ts "$work/extension"
  cp -a "$dist" "$work/extension"
  (cd "$work/extension" && vsce package --no-dependencies --allow-missing-repository --skip-license \
    --target "$vscode_target" --out "$work/new.vsix" >"$work/vsce.log")
  mv "$work/new.vsix" "$vsix"
}

lint() {
  prettier --log-level warn --check .
  tsc
  eslint --max-warnings 0
}

drive_editor() {
  apt_install chromium fonts-dejavu-core procps
  conda_install "$root/target/code-server" code-server=4.114
  MG_VSIX=$vsix MG_CODE_SERVER=$root/target/code-server MG_CHROMIUM=$(command -v chromium) playwright test "$@"
}

case ${1:-} in
  package)
    install_libraries
    package
    echo "wrote ${vsix#"$root/"}"
    ;;
  test)
    install_libraries
    lint
    package
    node --test --test-reporter=spec 'test/unit/*.test.ts'
    drive_editor --project=tests "${@:2}"
    ;;
  format)
    install_libraries
    prettier --log-level warn --write .
    ;;
  screenshot)
    install_libraries
    package
    drive_editor --project screenshot
    ;;
  -h | --help | help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
