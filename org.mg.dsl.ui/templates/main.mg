# Fits a line to noisy points. Run it with Run As > Mountain Goat Program.

# The mean squared error of the weights w. Each call gives n and d their values.
def loss(x: tensor[n x d], y: tensor[n x 1], w: tensor[d x 1]) -> tensor[] {
  let error = x @ w - y
  return mean(error * error)
}

let x = normal(1, 200, 2)
let y = x @ [[3], [-2]] + 0.01 * normal(2, 200, 1)

# Change the 2 to a 3, and the editor shows which shapes no longer fit.
let w = zeros(2, 1)
for step in range(100) {
  let w = w - 0.1 * grad(loss(x, y, w), w)
}
print "weights", w
