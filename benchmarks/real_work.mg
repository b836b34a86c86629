# Whole steps of real work: five models' gradients, and four numerical jobs. real_work_jax.py and real_work_torch.py
# have the same.

import "std/nn"
import "std/ode"

type Perceptron = {hidden: tensor[d x h], bias: tensor[1 x h], output: tensor[h x c]}

def mlp_loss(p, x, labels) = cross_entropy(relu(x @ p.hidden + p.bias) @ p.output, labels)

def mlp(p: Perceptron, x: tensor[n x d], labels: tensor[n]) = grad(mlp_loss(p, x, labels), p)

type Filters = {first: tensor[3x3x3x16], second: tensor[3x3x16x32]}

def cnn_loss(p, images) = mean(conv(relu(conv(images, p.first)), p.second) ** 2)

def cnn(p: Filters, images: tensor[32x28x28x3]) = grad(cnn_loss(p, images), p)

type Block = {
  qkv: tensor[3x128x4x32],
  merge: tensor[4x32x128],
  widen: tensor[128x512],
  narrow: tensor[512x128],
}

def transformer_loss(p, x) {
  let heads = einsum("btd,cdhk->cbhtk", rms_norm(x), p.qkv)
  let x = x + einsum("bhtk,hkd->btd", causal_attention(heads[0], heads[1], heads[2]), p.merge)
  return mean((x + silu(rms_norm(x) @ p.widen) @ p.narrow) ** 2)
}

def transformer(p: Block, x: tensor[8x128x128]) = grad(transformer_loss(p, x), p)

type Cell = {input: tensor[d x h], hidden: tensor[h x h]}

def rnn(p: Cell, xs: tensor[t x n x d]) {
  let state = zeros(n, h)
  for step in range(t) {
    let state = tanh(xs[step] @ p.input + state @ p.hidden / 4)
  }
  return grad(sum(state ** 2), p)
}

def embedding(p: {vectors: tensor[v x d]}, words: tensor[n x t]) = grad(sum(tanh(sum(take(p.vectors, words), 1))), p)

# Jacobi's iteration on a plate whose edges keep their temperature.
def heat(plate: tensor[512x512]) {
  for _ in range(50) {
    let inside = (plate[:-2, 1:-1] + plate[2:, 1:-1] + plate[1:-1, :-2] + plate[1:-1, 2:]) / 4
    let plate = concat(plate[:1], concat(plate[1:-1, :1], inside, plate[1:-1, -1:], 1), plate[-1:], 0)
  }
  return plate
}

# The pull of all bodies on each.
def nbody(places: tensor[n x 3]) {
  let apart = [places] - reshape(places, n, 1, 3)
  let square = sum(apart ** 2, 2) + 0.01
  return squeeze(sum(apart / (square * sqrt(square)), 1), 1)
}

# One round of Lloyd's algorithm.
def kmeans(points: tensor[n x d], centres: tensor[k x d]) {
  let nearest = argmin(transpose(sum(centres ** 2, 1)) - 2 * points @ transpose(centres), 1)
  let members = transpose(one_hot(squeeze(nearest, 1), k))
  return members @ points / (sum(members, 1) + 1)
}

# A damped pendulum, differentiated through its solver.
def ode(p: {damping: tensor[]}, start: tensor[2], times: tensor[n]) {
  let path = rk4((_, y) => [y[1], -sin(y[0]) - p.damping ** 2 * y[1]], start, times)
  return grad(sum(path[-1] ** 2), p)
}
