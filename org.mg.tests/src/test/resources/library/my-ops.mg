def matmul(a: tensor[?x?], b: tensor[?x?]) = a @ b
def same(a: tensor[?x?]) = a
def double(int: tensor[2x2]) = 2 * int
def double_(a: tensor[2x2]) = 3 * a
def exp(a: tensor[?x?]) = a + 1
def free(double: tensor[n x n]) {
  return double, sum(double)
}

# Fails after it has allocated.
def late(a: tensor[?x?], b: tensor[?x?]) {
  let c = a @ transpose(a)
  for i in range(2) {
    let c = tanh(c @ c)
  }
  return c @ b
}
def huge(a: tensor[n x m]) = zeros(n, n, n, n, n, n, n) + sum(a)
