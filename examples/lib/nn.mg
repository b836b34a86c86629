# Pieces of a neural network, for other programs to import.

def dense(x: tensor[n x k], weights: tensor[k x m], bias: tensor[1 x m]) -> tensor[n x m] = x @ weights + bias

# Random weights, scaled so that a layer's outputs vary about as much as its inputs.
def initial_weights(seed, inputs, outputs) = normal(seed, inputs, outputs) / sqrt(inputs)

# The mean negative log-probability that the scores give to the right classes.
def cross_entropy(scores: tensor[n x c], labels: tensor[n x 1]) -> tensor[] {
  return -mean(take_along(log_softmax(scores), labels, 1))
}

def accuracy(scores: tensor[n x c], labels: tensor[n x 1]) -> tensor[] = mean(argmax(scores, 1) == labels)
