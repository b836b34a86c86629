#!/usr/bin/env bash
# Lays out the platform's compiler as a fragment of our plug-in, in the folder that the argument names.
# Tycho would need that platform's SWT to build it.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/dist/platform.sh
releng/dist.sh

arch=${platform%-*}
name=org.mg.dsl.ui.$eclipse_os.$arch
version=$(sed -n 's/^Bundle-Version: //p' org.mg.dsl.ui/META-INF/MANIFEST.MF)
fragment=$1/$name

rm -rf "$fragment"
mkdir -p "$fragment/META-INF"
cp --archive --link "$dist" "$fragment/mgc"

cat >"$fragment/META-INF/MANIFEST.MF" <<END
Manifest-Version: 1.0
Bundle-ManifestVersion: 2
Bundle-Name: Mountain Goat Compiler for $platform
Bundle-SymbolicName: $name
Bundle-Version: $version
Bundle-Vendor: Mountain Goat Workbench
Fragment-Host: org.mg.dsl.ui;bundle-version="[$version,$version]"
Eclipse-BundleShape: dir
Eclipse-PlatformFilter: (&(osgi.os=$eclipse_os)(osgi.arch=$arch))
END

{
  printf 'provides.0.%s\n' 'namespace = org.mg' 'name = compiler' "version = $version"
  # A jar keeps no run bits, and whoever uses the installation may not be allowed to restore them.
  [[ $eclipse_os == win32 ]] ||
    echo 'instructions.install = org.eclipse.equinox.p2.touchpoint.eclipse.chmod(targetDir:@artifact,targetFile:mgc,permissions:755,options:-R);'
} >"$fragment/META-INF/p2.inf"
