# Built-in functions that work along one axis.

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

# The elements in reverse order along the axis.
#
# Example: `flip([[1, 2], [3, 4]], 0)` gives `[[3, 4], [1, 2]]`.
def flip(a, axis) = swap_axes(swap_axes(a, axis, 0)[::-1], 0, axis)

# `flip` along the last axis.
#
# Example: `flip([1, 2, 3])` gives `[3, 2, 1]`.
def flip(a) = flip(a, -1)

# The `k` greatest elements along the last axis, in descending order, and their indices. NaN counts as the greatest.
#
# Example: `top_k([5, 9, 7], 2)` gives `[9, 7]` and `[1, 2]`.
def top_k(a, k) {
  # Sorting it backwards puts the first of equal elements first.
  let order = dim(a, -1) - 1 - flip(argsort(flip(a)))
  let places = swap_axes(swap_axes(order, -1, 0)[:k], 0, -1)
  return take_along(a, places, -1), places
}

# For each of the values, how many elements of the ascending vector are less than it.
#
# Example: `searchsorted([1, 2, 2, 5], [2, 3])` gives `[1, 3]`.
def searchsorted(sorted: tensor[n], values) {
  # A binary search for all at once. With one element before it, the vector's element `i` has `i + 1` up to itself.
  let table = pad(sorted, 0, 1, 0)
  let count = zeros_like(values)
  let steps = floor(log2(2 * n + 1))
  for step in range(steps) {
    let next = minimum(count + 2 ** (steps - 1 - step), n)
    let element = take(table, next)
    let count = where(element < values or (values != values and element == element), next, count)
  }
  return count
}

# The reverse of `fft`.
#
# Example: `ifft([3, -1], 0)` gives `[1, 2]` and `[0, 0]`.
def ifft(re, im) {
  let back_re, back_im = fft(re, -im)
  return back_re / dim(re, -1), (0 - back_im) / dim(re, -1)
}
