# Built-in functions that make a tensor.

# `n` evenly spaced values from `lo` to `hi`, with both ends.
#
# Example: `linspace(0, 1, 3)` gives `[0, 0.5, 1]`.
def linspace(lo, hi, n) {
  assert rank(lo) == 0 and rank(hi) == 0, "the ends must be single values"
  let i = arange(n)
  let gaps = maximum(n - 1, 1)
  return where(i == gaps, hi, lo + i * ((hi - lo) / gaps))
}

# The numbers from 0 up to `n - 1` in a random order. `take(a, permutation(seed, n))` shuffles rows.
#
# Example: `sort(permutation(7, 3))` gives `[0, 1, 2]`.
def permutation(seed, n) = argsort(uniform(seed, n))
