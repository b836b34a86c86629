# Gaussian process regression. L-BFGS chooses the kernel's settings by the gradient of the likelihood, through
# `cholesky`.

import "std/optim"

let x = 6 * uniform(1, 30, 1)
let y = sin(x) + 0.1 * normal(2, 30, 1)

# The settings are logarithms, so that any value is allowed.
def kernel(p, a: tensor[n x 1], b: tensor[m x 1]) {
  let distances = broadcast(a, n, m) - transpose(b)
  return exp(2 * p.height - 0.5 * (distances / exp(p.length)) ** 2)
}

def factor(p, x: tensor[n x 1]) = cholesky(kernel(p, x, x) + (exp(2 * p.noise) + 1e-9) * eye(n))

# The negative logarithm of the likelihood, but for a constant.
def surprise(p, x, y) {
  let l = factor(p, x)
  return 0.5 * sum(solve_lower(l, y) ** 2) + sum(log(diag(l)))
}

let p = minimize(p => surprise(p, x, y), {height: 0, length: 0, noise: -1})
print f"height {exp(p.height):.3f}, length {exp(p.length):.3f}, noise {exp(p.noise):.3f}"

let places = transpose([linspace(0, 9, 4)])
let l = factor(p, x)
let reach = solve_lower(l, kernel(p, x, places))
let means = transpose(reach) @ solve_lower(l, y)
let spreads = sqrt(exp(2 * p.height) - sum(reach ** 2, 0))
for i in range(4) {
  print f"at {places[i]}: {means[i]:6.3f} +- {2 * spreads[0, i]:.3f}, where the truth is {sin(places[i]):6.3f}"
}
