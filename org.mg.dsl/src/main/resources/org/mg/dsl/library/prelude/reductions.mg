# Built-in functions that make one value of many.

# The product along one axis, which stays with size 1.
#
# Example: `prod([[2, 3], [4, 5]], 1)` gives `[[6], [20]]`.
def prod(a, axis) {
  let running = cumprod(pad(swap_axes(a, axis, -1), -1, 1, 0, 1))
  return swap_axes(swap_axes(swap_axes(running, -1, 0)[-1:], 0, -1), -1, axis)
}

# The product of everything, shaped like `sum`.
#
# Example: `prod([2, 3, 4])` gives `24`.
def prod(a) = prod(flatten(a), 0)[0]

# The variance of everything, divided by `n`, and shaped like `sum`.
#
# Example: `var([1, 3])` gives `1`.
def var(a) = mean((a - mean(a)) ** 2)

# The variance along one axis, which stays with size 1.
#
# Example: `var([[1, 3], [5, 5]], 1)` gives `[[1], [0]]`.
def var(a, axis) = mean((a - mean(a, axis)) ** 2, axis)

# The standard deviation: the root of `var`.
#
# Example: `std([1, 5])` gives `2`.
def std(a) = sqrt(var(a))

# The standard deviation along one axis, which stays with size 1.
#
# Example: `std([[1, 3], [5, 3]], 0)` gives `[[2, 0]]`.
def std(a, axis) = sqrt(var(a, axis))

def _finite_shift(greatest) = stop_gradient(where(abs(greatest) < inf, greatest, 0))

# `log(sum(exp(a)))`, without overflow.
#
# Example: `logsumexp([1000, 1000])` gives `1000 + log(2)`.
def logsumexp(a) {
  let shift = _finite_shift(max(a))
  return shift + log(sum(exp(a - shift)))
}

# `logsumexp` along one axis, which stays with size 1.
#
# Example: `logsumexp([[0, 0], [5, -inf]], 1)` gives `[[log(2)], [5]]`.
def logsumexp(a, axis) {
  let shift = _finite_shift(max(a, axis))
  return shift + log(sum(exp(a - shift), axis))
}

# `quantile` along one axis, which stays with size 1.
#
# Example: `quantile([[0, 10], [4, 2]], 0.75, 1)` gives `[[7.5], [3.5]]`.
def quantile(a, q, axis) {
  assert rank(q) == 0, "q must be a single value"
  assert q >= 0 and q <= 1, "q must be between 0 and 1"
  # The NaN at the end stands for the neighbour of the last element, and for any element of an empty axis.
  let sorted = swap_axes(pad(sort(a, axis), axis, 0, 2, nan), axis, 0)
  let position = q * maximum(dim(a, axis) - 1, 0)
  let i = floor(position)
  let pair = sorted[i:i + 2]
  let low = pair[:1]
  let high = pair[1:]
  let share = position - i
  let between = where(low == high and abs(low) == inf, low, (1 - share) * low + share * high)
  let value = swap_axes(where(share == 0, low, between), 0, axis)
  return where(sum(a != a, axis), nan, value)
}

# The value below which the share `q` of the elements lies, on a straight line between the two nearest. NaN if any is.
#
# Example: `quantile([4, 0, 8], 0.25)` gives `2`.
def quantile(a, q) = quantile(flatten(a), q, 0)[0]

# The middle element, or the mean of the middle two.
#
# Example: `median([9, 1, 2, 4])` gives `3`.
def median(a) = quantile(a, 0.5)

# The median along one axis, which stays with size 1.
#
# Example: `median([[9, 1, 2]], 1)` gives `[[2]]`.
def median(a, axis) = quantile(a, 0.5, axis)

# The Euclidean length of everything, shaped like `sum`.
#
# Example: `norm([3, 4])` gives `5`.
def norm(a) = sqrt(sum(a * a))

# The Euclidean length along one axis, which stays with size 1.
#
# Example: `norm([[3], [4]], 0)` gives `[[5]]`.
def norm(a, axis) = sqrt(sum(a * a, axis))

# 1 if any element is not 0, and otherwise 0.
#
# Example: `any([0, 2])` gives `1`.
def any(a) = sum(a != 0) > 0

# `any` along one axis, which stays with size 1.
#
# Example: `any([[0, 2], [0, 0]], 1)` gives `[[1], [0]]`.
def any(a, axis) = sum(a != 0, axis) > 0

# 1 if no element is 0, and otherwise 0.
#
# Example: `all([0, 2])` gives `0`.
def all(a) = sum(a == 0) == 0

# `all` along one axis, which stays with size 1.
#
# Example: `all([[0, 2], [1, 3]], 0)` gives `[[0, 1]]`.
def all(a, axis) = sum(a == 0, axis) == 0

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
