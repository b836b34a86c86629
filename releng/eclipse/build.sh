#!/usr/bin/env bash
# Builds, opens and tests the Eclipse workbench.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/jdk.sh
source releng/install.sh

site=$PWD/target/dist/eclipse-site
product=$PWD/target/dist/mg-workbench
work=$PWD/target/eclipse
feature=org.mg.dsl.feature.feature.group
other_platforms=()

usage() {
  cat <<'END'
usage: releng/eclipse/build.sh COMMAND

  package [PLATFORM...]  Builds the update site and the product, in target/dist. The site also serves these platforms.
  open [ARGS]            Also opens the product, with Eclipse's arguments.
  lint                   Packages anew, with the linters on.
  drive [PATTERN]        Runs the tests whose Class.method matches, in the product as it was last built.
  test [PATTERN]         Does lint, then drive.
  format                 Formats the Java sources.
END
}

fail() {
  echo "eclipse: $1" >&2
  exit 1
}

# Tycho is talkative, so its output is shown only where it is about a failure.
tycho() {
  ./mvnw --batch-mode --no-transfer-progress --file releng/eclipse/pom.xml "$@" >"$work/build.log" 2>&1 && return
  grep -E '^\[(ERROR|WARNING)\]' "$work/build.log" | grep -v digest | cut -c -300 >&2 || true
  fail "the build failed; see $work/build.log"
}

p2() {
  "$work/mg-workbench/mg-workbench" -nosplash -data @none -application "org.eclipse.equinox.p2.$1" "${@:2}"
}

publish_compilers() {
  local platform
  rm -rf "$work/compilers"
  for platform in '' "${other_platforms[@]}"; do
    MG_PLATFORM=$platform releng/eclipse/fragment.sh "$work/compilers/plugins"
  done
  p2 publisher.FeaturesAndBundlesPublisher -source "$work/compilers" -metadataRepository "file:$site" \
    -artifactRepository "file:$site" -publishArtifacts -append >"$work/publisher.log" 2>&1 ||
    fail "the compilers were not published; see $work/publisher.log"
  rm -r "$work/compilers"
}

# The product is a bare platform into which the director has installed the site, just as a user would.
assemble_product() {
  local staged=$work/mg-workbench
  rm -rf "$staged"
  cp -a releng/eclipse/platform/target/products/platform/linux/gtk/x86_64 "$staged"
  cp releng/eclipse/mg-workbench "$staged"
  "$JAVA_HOME/bin/jlink" -J-XX:TieredStopAtLevel=1 --no-header-files --no-man-pages --output "$staged/java" \
    --add-modules java.se,jdk.charsets,jdk.localedata,jdk.unsupported,jdk.xml.dom --include-locales en
  publish_compilers
  p2 director -listInstalledRoots >"$work/roots.log"
  ! grep -q "$feature" "$work/roots.log" || fail "the bare platform already has $feature"
  p2 director -repository "file:$site" -installIU "$feature" >"$work/director.log" 2>&1 ||
    fail "the site did not install; see $work/director.log"
  # The director's logs, caches and lists of sites name folders of this machine.
  rm -rf "$staged"/configuration/{*.log,org.eclipse.{osgi,core.runtime,equinox.app}} "$product"
  find "$staged/p2" -name '*.repository.prefs' -delete
  mv "$staged" "$product"
}

package() {
  echo "eclipse: building the update site and the product" >&2
  rm -rf "$work/stamp" org.mg.dsl.ui{,.tests}/target releng/eclipse/*/target
  touch "$work/started"
  tycho "$@" package
  rm -rf "$site"
  mv releng/eclipse/site/target/repository "$site"
  assemble_product
  mv "$work/started" "$work/stamp"
}

is_current() {
  [[ -e $work/stamp && -d $site && -d $product ]] &&
    [[ -z $(find target/dist/mgc/lib docs examples org.mg.dsl.ui releng/eclipse -name target -prune -o \
      -type f -newer "$work/stamp" -print -quit) ]]
}

# On a copy, whose path has a space: the product must work wherever it is put.
run_tests() {
  local run="$work/test run" pid
  [[ -e $work/stamp && -d $product ]] || fail "there is no product to drive; run releng/eclipse/build.sh test"
  apt_install xvfb xauth xdotool openbox libgtk-3-0 fonts-dejavu-core procps
  rm -rf "$run"
  mkdir -p "$run/home"
  cp -a "$product" "$run/product"
  cp org.mg.dsl.ui.tests/target/org.mg.dsl.ui.tests-*.jar "$run/product/plugins/tests.jar"
  echo 'org.mg.dsl.ui.tests,0.1.0,plugins/tests.jar,4,false' \
    >>"$run/product/configuration/org.eclipse.equinox.simpleconfigurator/bundles.info"

  # A window manager gives the keyboard to dialogs, and -r stops a slow key press from repeating.
  HOME=$run/home MGC_CACHE=$run/mgc-cache MG_TEST_OUTPUT=$run MG_TEST_PATTERN=${1:-} NO_AT_BRIDGE=1 GDK_BACKEND=x11 \
    xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24 -r -noreset' \
    releng/eclipse/managed.sh timeout 1200 "$run/product/mg-workbench" -data "$run/workspace" 2>"$run/stderr.log" ||
    fail "the workbench did not end properly; see $run/stderr.log"

  [[ -e $run/passed ]] || fail "tests failed; their screenshots are in $run/screenshots"
  [[ ! -s $run/workspace/.metadata/.log ]] || fail "the error log is not empty: $(cat "$run/workspace/.metadata/.log")"
  [[ $(cat "$run/switched") == 'second workspace' ]] || fail "Switch Workspace did not start the workbench there"
  pid=$(cat "$run/server.pid")
  [[ $(ps -o state= -p "$pid") != [RSDT] ]] || fail "the language server, process $pid, outlived the workbench"
  echo "eclipse: the tests passed in the installed product"
}

prepare() {
  find_jdk || install_jdk
  mkdir -p "$work"
}

case ${1:-} in
  package | open)
    prepare
    releng/dist.sh
    [[ $1 == open ]] || other_platforms=("${@:2}")
    { is_current && ((${#other_platforms[@]} == 0)); } || package -Dquick
    [[ $1 == package ]] || { apt_install libgtk-3-0 && exec "$product/mg-workbench" "${@:2}"; }
    ;;
  lint | test)
    prepare
    releng/dist.sh
    package
    [[ $1 == lint ]] || run_tests "${2:-}"
    ;;
  drive) run_tests "${2:-}" ;;
  format) prepare && tycho spotless:apply ;;
  -h | --help | help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
