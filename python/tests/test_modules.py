import pickle
import subprocess
import sys
from pathlib import Path

import dask
import joblib
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import mountaingoat as mg


def test_a_compile_error_has_its_excerpt():
    with pytest.raises(mg.CompileError) as caught:
        mg.compile("def f(a: tensor[2x3]) = a @ a")
    assert str(caught.value).startswith("<text>:1: error: cannot multiply (matmul) shapes 2x3 and 2x3")
    assert "1 | def f(a: tensor[2x3]) = a @ a" in str(caught.value)


def test_a_file_is_as_it_was_when_it_was_loaded(tmp_path, monkeypatch):
    folder = tmp_path / "my größe"
    (folder / "lib").mkdir(parents=True)
    (folder / "lib" / "scale.mg").write_text("def scaled(x) = 2 * x")
    np.save(folder / "shift.npy", [10.0])
    text = 'import "lib/scale.mg"\ndef sum(x) {\n  let s: tensor[1] = load("shift.npy")\n  return scaled(x) + s\n}'
    (folder / "model.mg").write_text(text, "utf-16", newline="\r\n")
    monkeypatch.chdir(folder)
    model = mg.load("model.mg")
    monkeypatch.chdir(tmp_path)
    (folder / "lib" / "scale.mg").write_text("def scaled(x) = 3 * x")

    assert_array_equal(model.sum.value_and_grad()([1.0]), [[12], [2]])
    assert_array_equal(mg.load(folder / "model.mg").sum([1.0]), [13])
    with pytest.raises(FileNotFoundError, match=r"missing\.mg"):
        mg.load("missing.mg")


def test_an_unpickled_function_finds_its_code_in_the_process(ops, no_compiler):
    ops.center([1, 3])
    no_compiler()
    assert pickle.loads(pickle.dumps(ops)).center([1, 3])[1] == 2


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_multiprocessing(start):
    """In a process of its own, since JAX's threads make this one unsafe to fork."""
    script = f"""if True:
        import multiprocessing, mountaingoat
        slope = mountaingoat.compile("def square(x) = x * x").square.grad()
        with multiprocessing.get_context("{start}").Pool(1) as pool:
            print(*pool.map(slope, [3.0, 4.0]))"""
    assert subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, check=True).stdout == b"6.0 8.0\n"


def test_joblib_and_dask(ops):
    assert joblib.Parallel(2)(joblib.delayed(ops.square)(x) for x in (3.0, 4.0)) == [9, 16]
    assert dask.delayed(ops.square, pure=True)(5.0).compute(scheduler="processes", num_workers=1) == 25


def test_the_package_installs_mgc(tmp_path):
    (tmp_path / "p.mg").write_text("print [[2, 3]] @ [[4], [5]]")
    command = [Path(sys.executable).with_name("mgc"), "run", tmp_path / "p.mg"]
    assert subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout == b"[[23]]\n"
