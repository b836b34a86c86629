import jax
import jax.test_util
import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose

import mountaingoat as mg
import mountaingoat.jax
import mountaingoat.torch

X = np.array([0.5, -1.0])
P = {"b": np.array([0.25, 2.0]), "w": np.array([[1.0, 2.0, 3.0]])}


def test_a_vector_jacobian_product_of_several_results(ops):
    cotangent = ({"shifted": np.array([1.0, 10.0]), "scaled": np.ones((1, 3))}, 100.0)
    by_p, by_x = ops.parts.vjp("p", "x")(P, X, 3.0, cotangent=cotangent)
    assert_allclose(by_p["w"], [[3, 3, 3]])
    assert_allclose(by_p["b"], [1, 10])
    assert_allclose(by_x, np.cos(X) * [1, 10] + 600 * X)


def test_derivatives_nest(ops):
    assert ops.square.grad().value_and_grad("x")(3.0) == (6, 2)


def test_what_has_no_gradient_says_why(ops):
    with pytest.raises(ValueError, match=r"cannot be differentiated by \('y',\)"):
        ops.square.grad("y")
    with pytest.raises(mg.Error, match="one element"):
        ops.square.grad()(X)


def test_pytorchs_gradient_checkers(ops):
    parts = mountaingoat.torch.function(ops.parts)

    def flat(w, b, x):
        record, number = parts({"b": b, "w": w}, lambda_=3.0, x=x)
        return record["scaled"], record["shifted"], number

    inputs = [torch.tensor(array, requires_grad=True) for array in (P["w"], P["b"], X)]
    assert torch.autograd.gradcheck(flat, inputs)
    assert torch.autograd.gradgradcheck(flat, inputs)


def test_pytorch_in_f32_with_a_tensor_that_needs_no_gradient(ops):
    a = torch.ones(2, 3, requires_grad=True)
    mountaingoat.torch.function(ops.matmul)(a, torch.arange(3).reshape(3, 1)).sum().backward()
    assert torch.equal(a.grad, torch.tensor([[0.0, 1, 2]] * 2))


def test_jaxs_gradient_checker_under_jit_and_vmap(ops):
    dense = mountaingoat.jax.function(ops.dense)
    p, x = {"b": np.array([0.1, 0.2]), "w": np.array([[0.3, -0.4]])}, np.array([[1.0], [2.0], [-1.0]])
    jax.config.update("jax_enable_x64", True)
    jax.test_util.check_grads(jax.jit(dense), (p, x), order=2, modes=["rev"])
    assert_allclose(jax.vmap(lambda each: dense(p, each))(np.stack([x, -x]))[1], np.tanh(-x @ p["w"] + p["b"]))
