#!/usr/bin/env bash
# Builds target/gpu-check and runs it against the driver double. Further arguments go to Maven.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/jdk.sh
require_jdk

releng/gpu-check/build.sh
./mvnw --batch-mode --no-transfer-progress -Dquick -pl org.mg.tests -am \
  -Dsurefire.failIfNoSpecifiedTests=false -Dtest=GpuCheckIT "$@" test
