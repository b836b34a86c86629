# The result's size has degree 20 in i, so it is computed at run time.
def power(a: tensor[n]) = zeros(n * n * n * n * n + 1)
for i in range(3) {
  print dim(power(ones(i * i * i * i)), 0)
}
