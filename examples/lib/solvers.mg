# Solvers for any linear operator, for other programs to import.

# Solves operator(x) = b to a relative residual of `tolerance`, and counts the iterations that took.
# The operator is symmetric and positive definite. `b` may be a tensor of any shape, or a record.
def conjugate_gradients(operator, b, tolerance) {
  let x = zeros_like(b)
  let residual = b
  let direction = b
  let iterations = 0
  while norm(residual) > tolerance * norm(b) {
    assert iterations < 1000, "conjugate gradients does not converge"
    let before = sum(residual * residual)
    let image = operator(direction)
    let length = before / sum(direction * image)
    let x = x + length * direction
    let residual = residual - length * image
    let direction = residual + sum(residual * residual) / before * direction
    let iterations = iterations + 1
  }
  return x, iterations
}

test "it takes an iteration for each distinct eigenvalue" {
  let x, iterations = conjugate_gradients(v => [2, 2, 5] * v, [2, 4, 15], 1e-12)
  assert close(x, [1, 2, 3]) and iterations == 2
}
