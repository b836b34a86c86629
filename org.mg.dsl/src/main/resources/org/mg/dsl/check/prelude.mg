# The built-in functions that the language can express itself. Only here may defs share a name:
# they then take one more parameter each.

# The sum of each row.
def row_sum(a: tensor[r x c]) -> tensor[r x 1] = sum(a, 1)

# The greatest element of each row.
def row_max(a: tensor[r x c]) -> tensor[r x 1] = max(a, 1)

# The mean of each row.
def row_mean(a: tensor[r x c]) -> tensor[r x 1] = mean(a, 1)

# The sum of each column.
def col_sum(a: tensor[r x c]) -> tensor[1 x c] = sum(a, 0)

# The greatest element of each column.
def col_max(a: tensor[r x c]) -> tensor[1 x c] = max(a, 0)

# The mean of each column.
def col_mean(a: tensor[r x c]) -> tensor[1 x c] = mean(a, 0)

# Positive numbers that sum to 1 along the axis, without overflow on large inputs.
def softmax(a, axis) {
  let weights = exp(a - stop_gradient(max(a, axis)))
  return weights / sum(weights, axis)
}

# `softmax` along the last axis.
def softmax(a) = softmax(a, -1)

# The logarithm of `softmax`, which stays finite where that underflows to 0.
def log_softmax(a, axis) {
  # The greatest element adds exactly 1 to the sum. Leaving that 1 to `log1p` keeps the digits of a tiny rest, and
  # passing the gradient through `max` does the same for the slope.
  let shifted = a - max(a, axis)
  let greatest = shifted == 0
  return shifted - log1p(sum(exp(shifted) - greatest, axis) + (sum(greatest, axis) - 1))
}

# `log_softmax` along the last axis.
def log_softmax(a) = log_softmax(a, -1)

# The Euclidean length of everything, shaped like `sum`.
def norm(a) = sqrt(sum(a * a))

# The Euclidean length along one axis, which stays with size 1.
def norm(a, axis) = sqrt(sum(a * a, axis))

# 1 if any element is not 0, and otherwise 0.
def any(a) = sum(a != 0) > 0

# `any` along one axis, which stays with size 1.
def any(a, axis) = sum(a != 0, axis) > 0

# 1 if no element is 0, and otherwise 0.
def all(a) = sum(a == 0) == 0

# `all` along one axis, which stays with size 1.
def all(a, axis) = sum(a == 0, axis) == 0

# 1 for each element where `a == b`, or `b` is finite and `abs(a - b) <= tolerance * maximum(1, abs(b))`.
def close(a, b, tolerance) = a == b or where(abs(b) < inf, abs(a - b) <= tolerance * maximum(1, abs(b)), 0)

# `close` with a tolerance of 1e-9.
def close(a, b) = close(a, b, 1e-9)

# 1 for each element that is NaN, as a table's missing cells are.
def isnan(a) = a != a

# The indices at which a vector is not 0.
def nonzero(mask: tensor[n]) -> tensor[?] {
  # Count the hits up to each index, by sums of doubling reach. Then search those counts for each hit.
  let seen = mask != 0
  let hits = arange(n)[:sum(seen)]
  let reach = 1
  while reach < n {
    let seen = seen + take(concat([0], seen, 0), maximum(arange(n) + 1 - reach, 0))
    let reach = 2 * reach
  }
  let place = zeros_like(hits)
  while reach >= 1 {
    let next = minimum(place + reach, n)
    let place = where(take(seen, next - 1) <= hits, next, place)
    let reach = reach / 2
  }
  return place
}

# The rows of a table or a tensor that have no missing cell.
def drop_missing(t) = take(t, nonzero(map(row => all(row == row), t)))
