# Pieces of a neural network, for other programs to import.

type Dense = {weights: tensor[k x m], bias: tensor[1 x m]}

def dense(layer: Dense, x: tensor[n x k]) -> tensor[n x m] = x @ layer.weights + layer.bias

# Random weights, scaled so that a layer's outputs vary about as much as its inputs.
def new_dense(seed, inputs, outputs) {
  return {weights: normal(seed, inputs, outputs) / sqrt(inputs), bias: zeros(1, outputs)}
}

# The mean negative log-probability that the scores give to the right classes.
def cross_entropy(scores: tensor[n x c], labels: tensor[n x 1]) -> tensor[] {
  return -mean(take_along(log_softmax(scores), labels, 1))
}

def accuracy(scores: tensor[n x c], labels: tensor[n x 1]) -> tensor[] = mean(argmax(scores, 1) == labels)

test "equal scores cost the log of the number of classes" {
  assert close(cross_entropy(zeros(2, 3), [[0], [2]]), log(3))
}

test "a new layer has no bias" {
  assert dense(new_dense(1, 4, 2), zeros(3, 4)) == 0
}
