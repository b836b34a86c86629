# Defs with records, solved dimensions, params, prints and assertions, for callers in C, C++ and Java.
param rate = 0.5
param width = 2

type Layer = {w: tensor[d x d], b: tensor[d]}
type Net = {first: Layer, scale: tensor[]}
type Model = Net
type pair = {pair: tensor[], Tensor: tensor[]}

def step(p: Net, x: tensor[d]) {
  let loss = p.scale * sum(p.first.w @ reshape(x, d, 1)) + sum(p.first.b * x)
  return p - rate * grad(loss, p), loss
}

# Its result has a Layer's fields in another order.
def layer(x: tensor[d]) = {b: x, w: eye(d)}

# Its parameter has them in another order.
def backwards(p: {b: tensor[d], w: tensor[d x d]}) = p.b + sum(p.w)

def pair(p: pair) = {inner: {sum: p.pair + p.Tensor}, Layer: layer([p.pair, p.Tensor])}

def odd(p: {"a b": tensor[], a_b: tensor[], class: tensor[], "0": tensor[], "*/ ??/ /*": tensor[2], θ: tensor[], SEEK_SET: tensor[]}) = 2 * p

def halves(x: tensor[2 * h]) = {low: x[:h], high: x[h:]}

def differences(p: {x: tensor[n + 1]}, weights: tensor[width]) = (p.x[1:] - p.x[:n]) * sum(weights)

def positive(x: tensor[n]) {
  assert x > 0, "x must be positive"
  return x
}

def countdown(x: tensor[n]) {
  for i in range(3) {
    let x = positive(x - 1)
  }
  return x
}

def report(p: Layer) {
  print f"rate {rate}, width {width}", {b: p.b}
  return p.b
}
