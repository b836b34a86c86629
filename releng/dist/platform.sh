# Sourced from the root of the checkout. All that packaging knows about the platform: MG_PLATFORM's, or else this machine's.
# shellcheck disable=SC2034

host=$(uname -m)-linux
platform=${MG_PLATFORM:-$host}

case $platform in
  x86_64-linux) classifier=linux-x86_64 vscode_target=linux-x64 wheel_tag=linux_x86_64 eclipse_os=linux ;;
  aarch64-linux) classifier=linux-arm64 vscode_target=linux-arm64 wheel_tag=linux_aarch64 eclipse_os=linux ;;
  x86_64-windows) classifier=windows-x86_64 vscode_target=win32-x64 wheel_tag=win_amd64 eclipse_os=win32 ;;
  aarch64-macos) classifier=macosx-arm64 vscode_target=darwin-arm64 wheel_tag=macosx_13_0_arm64 eclipse_os=macosx ;;
  *)
    echo "${0##*/}: the platform '$platform' is none of x86_64-linux, aarch64-linux, x86_64-windows and aarch64-macos" >&2
    exit 2
    ;;
esac

if [[ $(uname -s) != Linux ]]; then
  echo "${0##*/}: the packages of every platform are built on Linux; see docs/architecture.md#platforms" >&2
  exit 2
fi

# The unpacked distribution.
dist=$PWD/target/dist/mgc
[[ $platform == "$host" ]] || dist=$PWD/target/dist-work/$platform/mgc
