# Sourced from the root of the checkout. All that packaging knows about the platform, which the root pom chooses.
# shellcheck disable=SC2034

platform=$(sed -n 's|.*<native.platform>\(.*\)</native.platform>.*|\1|p' pom.xml)

case $platform in
  linux-x86_64)
    machine='Linux x86_64'
    eclipse_product=linux/gtk/x86_64
    vscode_target=linux-x64
    programs=(bin/mgc java/bin/java java/lib/jspawnhelper llvm/clang llvm/lld llvm/rerun)
    ;;
  *)
    echo "${0##*/}: releng/dist/platform.sh does not know the platform '$platform'" >&2
    exit 2
    ;;
esac

if [[ $(uname -sm) != "$machine" ]]; then
  echo "${0##*/}: this machine is $(uname -sm), and the build is for $machine; see docs/architecture.md#platforms" >&2
  exit 2
fi
