"""Writes the files in npy/. The tests of NpyHeader and of the C runtime both read them."""

from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent / "npy"


def write(name, array, version=None):
    with open(FOLDER / f"{name}.npy", "wb") as file:
        np.lib.format.write_array(file, np.asanyarray(array), version)


cube = np.arange(24.0).reshape(2, 3, 4)
write("c-order", cube)
write("fortran-order", np.asfortranarray(cube))
write("big-endian", cube.astype(">f8"))
write("fortran-big-endian-int16", np.asfortranarray(cube.astype(">i2")))
write("version2", cube, (2, 0))
write("version3", cube, (3, 0))
write("rank0", 2.5)
write("no-elements", np.zeros((0, 3)))
write("bool", [True, False, True])
for kind in ("int8", "int16", "int32", "uint8", "uint16", "uint32"):
    write(kind, np.array([np.iinfo(kind).min, 1, np.iinfo(kind).max], kind))
write("int64", np.array([-(2**63), 1 - 2**53, 2**53 + 2], "int64"))
write("uint64", np.array([0, 1, 2**64 - 2**11], "uint64"))
write("rounded-int64", np.array([[0, 1, -(2**53) - 1], [3, 4, 5]], ">i8", order="F"))
write("rounded-uint64", np.array([0, 2**64 - 1], "uint64"))
write("float16", np.array([-1.5, 65504, 2.0**-24, -0.0, -np.inf, np.nan], "float16"))
write("float32", np.array([-1.5, 2.0**-149, np.inf], "float32"))

write("object", np.array([1, None], object))
write("structured", np.zeros(2, [("a", "f8"), ("b", "i4")]))
write("complex", [1j])
write("text", ["a"])
write("rank9", np.zeros([1] * 9))
whole = (FOLDER / "c-order.npy").read_bytes()
(FOLDER / "truncated.npy").write_bytes(whole[:-1])
(FOLDER / "truncated-header.npy").write_bytes(whole[:40])
(FOLDER / "version4.npy").write_bytes(whole[:6] + b"\4" + whole[7:])
(FOLDER / "negative-size.npy").write_bytes(whole.replace(b"(2, 3", b"(2,-3"))
(FOLDER / "missing-key.npy").write_bytes(whole.replace(b"'descr': '<f8',", b" " * 15))
(FOLDER / "no-bytes.npy").write_bytes(b"")
for name, shape in ("overflowing-shape", (2**32, 2**32)), ("huge-but-empty", (0, 2**70)):
    with open(FOLDER / f"{name}.npy", "wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": shape})
with open(FOLDER / "archive.npy", "wb") as file:
    np.savez(file, cube=cube)
