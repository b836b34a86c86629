# Optimisers and solvers. Parameters are a tensor or a record, and the defaults are PyTorch's.

# What `adam` starts from. Its settings are fields, so `{...adam_state(p), beta2: 0.99}` changes one.
#
# Example: `adam_state([1, 2]).beta1` gives `0.9`.
def adam_state(p) {
  return {mean: zeros_like(p), square: zeros_like(p), step: 0, beta1: 0.9, beta2: 0.999, epsilon: 1e-8, decay: 0.01}
}

# One step of Adam against the gradient `g`. Gives the new parameters and the new state.
#
# Example: `adam([1], [5], adam_state([1]), 0.1)` gives `[0.9]` first.
def adam(p, g, state, rate) {
  let step = state.step + 1
  let mean = state.beta1 * state.mean + (1 - state.beta1) * g
  let square = state.beta2 * state.square + (1 - state.beta2) * g * g
  let spread = sqrt(square) * (1 / sqrt(1 - state.beta2 ** step)) + state.epsilon
  return p - rate / (1 - state.beta1 ** step) * mean / spread, {...state, mean, square, step}
}

# What `adamw` starts from: the same as `adam_state`, whose `decay` only `adamw` uses.
#
# Example: `adamw_state([1, 2]).decay` gives `0.01`.
def adamw_state(p) = adam_state(p)

# One step of `adam`, which also shrinks the parameters by `rate * decay`.
#
# Example: `adamw([100], [0], adamw_state([100]), 0.1)` gives `[99.9]` first.
def adamw(p, g, state, rate) = adam(p * (1 - rate * state.decay), g, state, rate)

# What `sgd` starts from, with this momentum.
def sgd_state(p, momentum) = {velocity: zeros_like(p), momentum}

# What `sgd` starts from, with no momentum.
#
# Example: `sgd_state([1, 2]).velocity` gives `[0, 0]`.
def sgd_state(p) = sgd_state(p, 0)

# One step of gradient descent. Gives the new parameters and the new state.
#
# Example: `sgd([1], [5], sgd_state([1]), 0.1)` gives `[0.5]` first.
def sgd(p, g, state, rate) {
  let velocity = state.momentum * state.velocity + g
  return p - rate * velocity, {...state, velocity}
}

# `g`, scaled down if the `norm` of all its elements is above the limit.
#
# Example: `clip_norm([3, 4], 1)` gives `[0.6, 0.8]`.
def clip_norm(g, limit) = g * minimum(1, limit / (norm(g) + 1e-6))

# Whichever suits the precision of `a`.
def _pick(a, in_f64, in_f32) = where(epsilon(a) > 1e-9, in_f32, in_f64)

# How many of its last steps L-BFGS remembers.
let _memory = 10

# The estimate of the inverse Hessian, times `slope`. Row 0 is the newest, and rows that are still 0 have no effect.
def _preconditioned(slope, moves, changes) {
  let products = sum(moves * changes, 1)[:, 0]
  let weights = where(products > 0, 1 / products, 0)
  let shares = zeros(_memory)
  for i in range(_memory) {
    let share = weights[i] * sum(moves[i] * slope)
    let shares = put(shares, i, share)
    let slope = slope - share * changes[i]
  }
  let slope = slope * where(products[0] > 0, products[0] / sum(changes[0] ** 2), 1 / maximum(1, norm(slope)))
  for i in range(_memory - 1, -1, -1) {
    let slope = slope + (shares[i] - weights[i] * sum(changes[i] * slope)) * moves[i]
  }
  return slope
}

def _probe(f, start, x) {
  let value = sum(f(unflatten(x, start)))
  return {x, value, slope: grad(value, x)}
}

# A point along the direction that meets Wolfe's conditions, found by doubling and then bisection; or else `here`.
def _line_search(f, start, here, direction) {
  let descent = sum(here.slope * direction)
  let short = 0
  let long = inf
  let length = 1
  let found = here
  for _ in range(60) {
    let there = _probe(f, start, here.x + length * direction)
    let slope = sum(there.slope * direction)
    # Near the minimum the values differ only by rounding, and then the slope has to show that the step was not too
    # long.
    let is_level = there.value <= here.value + _pick(slope, 1e-14, 2e-6) * abs(here.value) and slope <= -0.9 * descent
    if not (there.value < here.value + 1e-4 * length * descent or is_level) {
      let long = length
    } else {
      let found = there
      if slope >= 0.9 * descent {
        break
      }
      let short = length
    }
    let length = where(long < inf, (short + long) / 2, 2 * length)
  }
  return found
}

# `minimize`, until no element of the gradient is above the tolerance, or rounding allows no more progress.
def minimize(f, start, tolerance) {
  let here = _probe(f, start, flatten(start))
  assert isfinite(here.value) and all(isfinite(here.slope)), "minimize: f or its gradient is not finite at the start"
  let moves = zeros(_memory, dim(here.x, 0))
  let changes = moves
  let steps = 0
  let stalled = 0
  while max(abs(here.slope)) > tolerance and stalled < 5 {
    let there = _line_search(f, start, here, -_preconditioned(here.slope, moves, changes))
    let moves = concat([there.x - here.x], moves[:-1], 0)
    let changes = concat([there.slope - here.slope], changes[:-1], 0)
    let stalled = where(there.value < here.value or norm(there.slope) < 0.9 * norm(here.slope), 0, stalled + 1)
    let here = there
    let steps = steps + 1
    let is_bounded = here.value > _pick(here.value, -1e300, -1e30)
    assert steps < 15000 and is_bounded, "minimize: it does not converge; f may have no minimum"
  }
  return unflatten(here.x, start)
}

# The tensor or record near `start` at which `f` is least, by L-BFGS, to a gradient of 1e-9, or in f32 of 1e-5.
#
# Example: `minimize(x => sum((x - [1, 2]) ** 2), [0, 0])` gives `[1, 2]`.
def minimize(f, start) = minimize(f, start, _pick(flatten(start), 1e-9, 1e-5))

# The `x` for which `op(x)` is `b`, by conjugate gradients, to a residual of `tolerance * norm(b)`. `op` is linear,
# symmetric and positive definite.
#
# Example: `cg(x => [2, 4] * x, [2, 2], 1e-10)` gives `[1, 0.5]`.
def cg(op, b, tolerance) {
  let x = zeros_like(b)
  let residual = b
  let direction = b
  let square = sum(b * b)
  let goal = tolerance ** 2 * square
  let steps = 0
  while not square <= goal {
    let pushed = op(direction)
    let curvature = sum(direction * pushed)
    assert curvature > 0, "cg: the operator is not positive definite"
    assert steps < 10 * dim(flatten(b), 0) + 100, "cg: it does not converge; the operator may not be symmetric"
    let x = x + square / curvature * direction
    let residual = residual - square / curvature * pushed
    let previous = square
    let square = sum(residual * residual)
    let direction = residual + square / previous * direction
    let steps = steps + 1
  }
  return x
}
