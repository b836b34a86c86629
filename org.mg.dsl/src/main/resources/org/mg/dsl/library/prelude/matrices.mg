# Built-in functions on the last two axes.

# The lower triangle with the diagonal, and zeros above.
#
# Example: `tril([[1, 2], [3, 4]])` gives `[[1, 0], [3, 4]]`.
def tril(a) {
  assert rank(a) >= 2, "a triangle needs rank 2 or more"
  return where(indices(a, -2) >= indices(a, -1), a, 0)
}

# The upper triangle with the diagonal, and zeros below.
#
# Example: `triu([[1, 2], [3, 4]])` gives `[[1, 2], [0, 4]]`.
def triu(a) {
  assert rank(a) >= 2, "a triangle needs rank 2 or more"
  return where(indices(a, -2) <= indices(a, -1), a, 0)
}
