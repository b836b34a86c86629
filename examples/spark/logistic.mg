# Logistic regression by Newton's method, for Train.java. The first weight is the intercept.

def logits(w, x) = einsum("nk,k->n", x, w[1:]) + w[0]

def probability(w, x) = sigmoid(logits(w, x))

# Sums over one batch of rows, which Spark adds up.
def terms(w, x, y) {
  let z = logits(w, x)
  let loss = sum(softplus(z) - y * z)
  return loss, grad(loss, w), hessian(loss, w)
}

# Runs on the driver.
def newton_step(w: tensor[k], slope: tensor[k], curvature: tensor[k x k]) {
  return w - reshape(solve(curvature, reshape(slope, k, 1)), k)
}
