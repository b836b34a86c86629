# Built-in functions that pick rows.

# The indices at which a vector is not 0.
def nonzero(mask: tensor[n]) -> tensor[?] {
  let hits = mask != 0
  return argsort(not hits)[:sum(hits)]
}

# The rows of a table or a tensor that have no missing cell.
def drop_missing(t) = take(t, nonzero(map(row => all(row == row), t)))
