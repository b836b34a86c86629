#!/usr/bin/env bash
# Builds target/gpu-check and runs it against the driver double. Further arguments go to Maven.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
source releng/jdk.sh
require_jdk

releng/gpu-check/build.sh
./mvnw --batch-mode --no-transfer-progress -Dquick -pl org.mg.tests -am \
  -Dsurefire.failIfNoSpecifiedTests=false -Dtest=GpuCheckIT "$@" test

# The simulator is too slow for real work, so its script gets a build for the CPU. It fails if a peer's result differs.
source releng/install.sh
install_conda_tools
./mgc build benchmarks/real_work_gpu.mg -o target/real-work >/dev/null
TORCHDYNAMO_DISABLE=1 "$tools/bin/python" -B target/gpu-check/real-work/real_work_gpu.py target/real-work f64 mlp nbody |
  grep -c 'mgc .* torch/cpu .*x)' | diff - <(echo 2)
