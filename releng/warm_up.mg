# ./mgc runs this once after each build, to record which classes the JVM should have ready at start-up.
import "std/nn"

def layer(x: tensor[n x k], w: tensor[k x m]) -> tensor[n x m] = tanh(x @ w)
def widened(a) = concat(a, take(a, [1, 0]), 1)

let x = normal(1, 2, 3)
let w = transpose([[1, 2, 3], [4, 5, 6]]) / 10
for step in range(3) {
  let loss = mean(log_softmax(widened(layer(x, w))) ** 2)
  let w = w - 0.1 * grad(loss, w)
}
print "trained", w[0], row_sum(exp(w - row_max(w)))
print solve(x @ transpose(x), sort(x)), conv([x], ones(1, 3, 1))

let hidden = layer(uniform(2, 100, 32), normal(3, 32, 32))
let scores = einsum("btd,de->bte", reshape(hidden, 4, 25, 32), normal(4, 32, 8))
let labels = floor(8 * uniform(5, 4, 26))[:, 1:]
print sum(grad(sum(one_hot(labels, 8) * where(scores > 0, softmax(scores), 0)), hidden))

let cases = table("warm_up.csv")
let p = {gain: [1.5], bias: [0]}
let state = p.bias
for row in range(3) {
  if cases.kind[row] == "a" {
    let state = sin(state * p.gain + cases.size[row])
  }
}
print f"slope {sum(grad(state, p).gain):.2f}", sum(matrix(without(cases, "kind")))
