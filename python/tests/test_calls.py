import inspect
import pydoc
import threading
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mountaingoat as mg

A = np.arange(6.0).reshape(2, 3)


def test_a_def_is_a_function_with_keywords_and_help(ops):
    assert_array_equal(ops.matmul(b=A.T, a=A), A @ A.T)
    assert str(inspect.signature(ops.parts)) == "(p, x, lambda_)"
    assert "matmul(a: tensor[m x k], b: tensor[k x n])" in pydoc.render_doc(ops.matmul)
    assert "The matrix product." in pydoc.render_doc(ops.matmul)
    with pytest.raises(TypeError, match=r"matmul\(a, b\): missing a required argument: 'b'"):
        ops.matmul(A)
    with pytest.raises(AttributeError, match="there is no def 'matmull'"):
        _ = ops.matmull


def test_a_typed_def_takes_any_sizes_and_layouts_with_one_compile(ops, no_compiler):
    ops.matmul(A, A.T)
    no_compiler()
    frozen = A.copy()
    frozen.flags.writeable = False
    unaligned = np.frombuffer(bytearray(b"\0" + A.tobytes()), offset=1).reshape(A.shape)
    for given in A[:, ::-1], np.asfortranarray(A), frozen, unaligned, A.astype(">f8"), A.astype(int), A > 2, A.tolist():
        assert_array_equal(ops.matmul(given, np.eye(3)), np.asarray(given, float))
    assert_array_equal(ops.matmul(np.ones((2, 0)), np.ones((0, 4))), np.zeros((2, 4)))
    assert ops.matmul(np.ones((0, 2)), A).shape == (0, 3)


def test_neither_arguments_nor_results_are_copied(ops):
    large = np.ones(1_000_000)
    ops.center(large)
    tracemalloc.start()
    centered, mean = ops.center(large)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < large.nbytes / 100
    assert type(mean) is np.float64
    view = centered[:3]
    del centered
    ops.center(np.arange(1e6))
    view += 1
    assert_array_equal(view, [1, 1, 1])


def test_f32_arrays_get_the_f32_build(ops):
    narrow = A.astype(np.float32)
    assert ops.matmul(narrow, [[0.5], [1], [2]]).dtype == np.float32
    assert ops.matmul(narrow, A.T).dtype == np.float64
    assert ops.total(narrow, 0, 2**24 + 1).dtype == np.float32
    assert mg.compile("precision f32\ndef f(x) = x / 3").f(A).dtype == np.float32


def test_records_are_dicts_in_any_order(ops):
    w, b = np.ones((3, 2)), np.array([1.0, -9.0])
    assert_allclose(ops.dense({"b": b, "w": w}, A), np.tanh(A @ w + b))
    record, number = ops.parts({"b": 2, "w": w}, b, lambda_=0.5)
    assert list(record) == ["scaled", "shifted"]
    assert_allclose(record["shifted"], np.sin(b) + 2)
    assert number == 41


def test_more_tensors_than_a_call_has_registers_for(ops):
    many = {f"layer {i}": np.full(2, float(i)) for i in range(70)}
    assert [field[1] for field in ops.square(many).values()] == [i * i for i in range(70)]


def test_only_whole_numbers_that_must_be_known_are_compiled_in(ops, no_compiler):
    assert_array_equal(ops.total(A, 0, 2), [[6, 10, 14]])
    assert_array_equal(ops.total(A, -1, 2), [[6], [24]])
    no_compiler()
    assert_array_equal(ops.total(A, 0, np.int64(3)), [[9, 15, 21]])


def test_a_def_may_be_an_argument(ops):
    assert ops.twice(ops.square, 3.0) == 81


def test_prints_go_to_sys_stdout_and_failures_name_their_line(ops, capsys):
    with pytest.raises(mg.RunError, match=r"(?s)not positive.*<text>:\d+"):
        ops.positive([1, -1])
    assert capsys.readouterr().out == "größe 2\n"


def test_a_wrong_shape_names_its_dimension(ops):
    with pytest.raises(
        mg.ShapeError, match=r"(?s)k is 3 from argument a, but 2 from argument b.*\| def matmul\(a: tensor\[m x k"
    ):
        ops.matmul(A, A)
    with pytest.raises(mg.ShapeError, match=r"(?s)axis.*\| def total"):
        ops.total(A, 2, 1)


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"w": A}, mg.ShapeError, r"argument 'p' has the fields \['w'\], where \['w', 'b'\] are needed"),
        (A, mg.ShapeError, "argument 'p' must be a dict"),
        ({"w": A * 1j, "b": A}, TypeError, "argument 'p.w' must be real numbers.*not complex128"),
        ({"w": A, "b": "1"}, TypeError, "argument 'p.b' must be real numbers"),
        ({"w": A, "b": None}, TypeError, "argument 'p.b' must be real numbers"),
        ({"w": np.ma.masked_equal(A, 0), "b": A}, TypeError, "mask"),
    ],
)
def test_what_is_no_argument_is_refused(ops, given, error, message):
    with pytest.raises(error, match=message):
        ops.dense(given, A)


def test_other_threads_run_during_a_call():
    waiting = mg.compile("""
        def spin(x: tensor[n], count: tensor[]) {
          for _ in range(count) {
            let x = cos(x)
          }
          return x
        }""")
    waiting.spin([1.0], 1)
    call = threading.Thread(target=waiting.spin, args=(np.ones(1000), 300_000))
    call.start()
    turns = 0
    while call.is_alive():
        call.join(0.001)
        turns += 1
    assert turns > 10
