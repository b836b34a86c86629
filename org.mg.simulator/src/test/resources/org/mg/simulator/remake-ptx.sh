#!/usr/bin/env bash
# Compiles our own CUDA kernels beside this script. The PTX is kept, so that the tests need no nvcc.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"
for source in sound.cu faulty.cu; do
  nvcc --ptx --generate-line-info --gpu-architecture=sm_80 "$source" --output-file /dev/stdout |
    sed -E 's|^(\s*\.file\s+[0-9]+ ")[^"]*/|\1|' >"${source%.cu}.ptx"
done
