# Losses, layers and initialisers for neural networks. Features come last, and weights are `inputs x outputs`.

# The mean of `-log_softmax(scores)` at each label. Labels are class numbers, and lack the last axis of the scores.
#
# Example: `cross_entropy([[0, 0]], [1])` gives `log(2)`.
def cross_entropy(scores, labels) {
  assert rank(labels) == rank(scores) - 1, "the labels are class numbers, with one axis fewer than the scores"
  return -mean(take_along(log_softmax(scores), stack(labels, -1), -1))
}

# A smooth `relu`: each element times the chance that a normal variable is below it.
#
# Example: `gelu(1)` gives `0.841345`.
def gelu(x) = 0.5 * x * (1 + erf(x / sqrt(2)))

# `x * sigmoid(x)`, also called swish.
#
# Example: `silu(1)` gives `0.731059`.
def silu(x) = x * sigmoid(x)

# Shifts and scales the last axis to a mean of 0 and a variance of 1. The variance gets 1e-5 added.
#
# Example: `layer_norm([1, 5])` gives `[-1, 1]`.
def layer_norm(x) = (x - mean(x, -1)) / sqrt(var(x, -1) + 1e-5)

# Scales the last axis to a mean square of 1. That gets 1e-6 added.
#
# Example: `rms_norm([2, -2])` gives `[1, -1]`.
def rms_norm(x) = x / sqrt(mean(x * x, -1) + 1e-6)

def _uniform_like(seed, a) = unflatten(uniform(seed, dim(flatten(a), 0)), a)

# Zeroes each element with the chance `rate`, and scales the others so that the mean stays. Give each step its own seed.
#
# Example: `dropout(1, [3, 4], 0)` gives `[3, 4]`.
def dropout(seed, x, rate) {
  assert rate >= 0 and rate < 1, "the rate must be at least 0, and below 1"
  return where(_uniform_like(seed, x) < rate, 0, x / (1 - rate))
}

# Scaled dot-product attention over the last two axes, `time x features`. If `causal` is not 0, a query sees no later
# key.
def attention(q, k, v, causal) {
  let scores = q @ transpose(k) / sqrt(dim(q, -1))
  if causal {
    let scores = where(indices(scores, -1) <= indices(scores, -2), scores, -inf)
  }
  return softmax(scores) @ v
}

# `attention` in which every query sees every key.
#
# Example: `attention([[0]], [[1], [2]], [[10], [20]])` gives `[[15]]`.
def attention(q, k, v) = attention(q, k, v, false)

# `attention` in which a query sees only the keys up to its own position.
#
# Example: `causal_attention([[0], [0]], [[1], [2]], [[10], [20]])` gives `[[10], [15]]`.
def causal_attention(q, k, v) = attention(q, k, v, true)

# Uniform weights that keep the variance of both a signal and its gradient, for `tanh` and for linear layers.
#
# Example: `max(abs(glorot(1, 3, 3))) < 1` gives `1`.
def glorot(seed, inputs, outputs) = (2 * uniform(seed, inputs, outputs) - 1) * sqrt(6 / (inputs + outputs))

# Normal weights that keep the variance of a signal through `relu`. Reshape `he(seed, 3 * 3 * c, f)` for filters.
#
# Example: `round(var(he(1, 2, 5000)))` gives `1`.
def he(seed, inputs, outputs) = normal(seed, inputs, outputs) * sqrt(2 / inputs)

# A random square matrix that keeps lengths, for recurrent weights.
#
# Example: `norm(orthogonal(1, 2), 0)` gives `[[1, 1]]`.
def orthogonal(seed, n) {
  let q, _ = qr(normal(seed, n, n))
  return q
}

def _recurrent_weights(seed, inputs, hidden, gates) = {
  input: (2 * uniform(2 * seed, inputs, gates * hidden) - 1) / sqrt(hidden),
  hidden: (2 * uniform(2 * seed + 1, hidden, gates * hidden) - 1) / sqrt(hidden),
  bias: zeros(1, gates * hidden),
}

# Weights for `lstm`. The columns are PyTorch's gates: input, forget, cell and output.
#
# Example: `dim(lstm_weights(1, 3, 5).input, 1)` gives `20`.
def lstm_weights(seed, inputs, hidden) = _recurrent_weights(seed, inputs, hidden, 4)

# `lstm` that goes on from a state, `{h, c}`.
def lstm(p, xs: tensor[t x n x d], state) {
  let size = dim(p.hidden, 0)
  let driven = xs @ p.input + [p.bias]
  let outputs = zeros(t, n, size)
  for step in range(t) {
    let gates = driven[step] + state.h @ p.hidden
    let c = sigmoid(gates[:, size:2 * size]) * state.c + sigmoid(gates[:, :size]) * tanh(gates[:, 2 * size:3 * size])
    let state = {h: sigmoid(gates[:, 3 * size:4 * size]) * tanh(c), c}
    let outputs = put(outputs, step, state.h)
  }
  return outputs, state
}

# A long short-term memory over `xs`, `time x batch x features`, from zeros. Gives each step's output, and the last
# state.
#
# Example: `lstm({...lstm_weights(1, 1, 1), bias: 9 * ones(1, 4)}, [[[0]]])` gives `[[[0.761448]]]` first.
def lstm(p, xs: tensor[t x n x d]) = lstm(p, xs, {h: zeros(n, dim(p.hidden, 0)), c: zeros(n, dim(p.hidden, 0))})

# Weights for `gru`. The columns are PyTorch's gates: reset, update and new.
#
# Example: `dim(gru_weights(1, 3, 5).input, 1)` gives `15`.
def gru_weights(seed, inputs, hidden) {
  return {..._recurrent_weights(seed, inputs, hidden, 3), hidden_bias: zeros(1, 3 * hidden)}
}

# `gru` that goes on from the output `h`.
def gru(p, xs: tensor[t x n x d], h) {
  let size = dim(p.hidden, 0)
  let driven = xs @ p.input + [p.bias]
  let outputs = zeros(t, n, size)
  for step in range(t) {
    let recalled = h @ p.hidden + p.hidden_bias
    let gates = sigmoid(driven[step, :, :2 * size] + recalled[:, :2 * size])
    let new = tanh(driven[step, :, 2 * size:3 * size] + gates[:, :size] * recalled[:, 2 * size:3 * size])
    let h = new + gates[:, size:] * (h - new)
    let outputs = put(outputs, step, h)
  }
  return outputs, h
}

# A gated recurrent unit over `xs`, `time x batch x features`, from zeros. Gives each step's output, and the last of
# them.
#
# Example: `gru(gru_weights(1, 1, 2), zeros(1, 1, 1))` gives `[[[0, 0]]]` and `[[0, 0]]`.
def gru(p, xs: tensor[t x n x d]) = gru(p, xs, zeros(n, dim(p.hidden, 0)))

# Draws a class for each line of scores, with the chances `softmax(scores)`. The result lacks the last axis, as labels
# do.
#
# Example: `categorical(1, [-inf, 0, -inf])` gives `1`.
def categorical(seed, scores) {
  let gumbel = -log(-log(maximum(_uniform_like(seed, scores), 1e-30)))
  return squeeze(argmax(scores + gumbel, -1), -1)
}
