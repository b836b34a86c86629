import pytest

import mountaingoat as mg

OPS = """
type Layer = {w: tensor[d x h], b: tensor[h]}

# The matrix product.
def matmul(a: tensor[m x k], b: tensor[k x n]) = a @ b

def center(x: tensor[n]) {
  return x - mean(x), mean(x)
}

def dense(p: Layer, x: tensor[n x d]) = tanh(x @ p.w + [p.b])

def parts(p, x, lambda) {
  return {scaled: p.w * lambda, shifted: sin(x) + p.b}, sum(x * x) * lambda
}

def total(a, axis, step) = sum(a, axis) * step

def twice(f, x) = f(f(x))

def square(x) = x * x

def positive(x: tensor[n]) {
  print "größe", n
  assert x > 0, "not positive"
  return x
}
"""


@pytest.fixture(scope="session")
def ops():
    return mg.compile(OPS)


@pytest.fixture
def no_compiler(monkeypatch):
    """Call it, and from then on any request to the compiler fails."""
    return lambda: monkeypatch.setattr("mountaingoat._compiler._command", lambda: pytest.fail("it compiles again"))
