# Stretching and named dimensions: one def standardises a table of any size, and is checked once for all of them.

# Gives each column a mean of 0 and a variance of 1. A 1 x d row stretches over all n rows.
def standardise(table: tensor[n x d]) -> tensor[n x d] {
  let centred = table - col_mean(table)
  return centred / sqrt(col_mean(centred ** 2))
}

def correlations(table: tensor[n x d]) -> tensor[d x d] {
  let z = standardise(table)
  return transpose(z) @ z / n
}

# Temperature, ice creams sold and umbrellas sold, on five made-up days.
let days = [[12, 20, 9],
            [18, 41, 7],
            [24, 58, 2],
            [30, 85, 1],
            [16, 30, 8]]

print "standardised", standardise(days)
print "correlations", correlations(days)
