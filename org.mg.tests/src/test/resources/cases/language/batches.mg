# map over each kind of operation, with gradients inside it and around it.

let xs = reshape(sin(arange(12) + 1), 4, 3)
let w = reshape(cos(arange(6)), 3, 2)
let labels = [1, 0, 0, 1]

def loss(w, x, label) = -log_softmax([x] @ w)[0, label]

def grown(x) {
  let steps = 0
  while norm(x) < 5 {
    let x = x + x * abs(x) + 0.1
    let steps = steps + 1
  }
  return x, steps
}

def running(x: tensor[n]) -> tensor[n] {
  for i in range(1, n) {
    let x = put(x, i, x[i] * x[i - 1] + 1)
  }
  return x
}

let each = map((x, label) => grad(loss(w, x, label), w), xs, labels)
print each, grad(sum(each ** 2), xs)

let ends, counts = map(grown, xs)
print ends, counts, grad(sum(ends), xs)

let picks = [[2, 0], [1, 1], [0, 2], [2, 2]]
let looked_up = map(pick => take(w, pick), picks)
print looked_up, grad(sum(looked_up ** 3), w)
print map((x, pick) => grad(sum(take(x, pick) ** 2), x), xs, picks)
print map(pick => take_along(xs, broadcast([pick], 4, 2), 1), picks)

print map(running, xs), grad(sum(map(running, xs)), xs)
print map(a => map(b => sum(a[::-1] * b), xs), xs)

# The rows depend on the name too.
let scale: tensor[] = 2
print map(x => grad(sum(x * scale), scale), xs * scale)

print jacobian(tanh(xs @ w), w), hessian(sum(tanh(xs @ w)), w)
