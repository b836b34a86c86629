# Trains a small network on a CSV file, to tell which of three spiral arms a point lies on.

import "lib/nn.mg"

let hidden = 32
let arms = 3
let rate = 0.8

# The shape comes from the file. Hover over `table` in an editor to see it.
let table = load("spirals.csv")
let points = table[:, :2]
let labels = table[:, 2:]
let held_out = 60

def scores(x, w1, b1, w2, b2) = dense(tanh(dense(x, w1, b1)), w2, b2)

let w1 = 3 * initial_weights(1, 2, hidden)
let b1 = zeros(1, hidden)
let w2 = initial_weights(2, hidden, arms)
let b2 = zeros(1, arms)

for step in range(300) {
  let loss = cross_entropy(scores(points[held_out:], w1, b1, w2, b2), labels[held_out:])
  let dw1, db1, dw2, db2 = grad(loss, w1, b1, w2, b2)
  let w1 = w1 - rate * dw1
  let b1 = b1 - rate * db1
  let w2 = w2 - rate * dw2
  let b2 = b2 - rate * db2
}

let learned = scores(points, w1, b1, w2, b2)
print "accuracy on the training points", accuracy(learned[held_out:], labels[held_out:])
print "accuracy on the held-out points", accuracy(learned[:held_out], labels[:held_out])
