# Trains a small network on a CSV file, to tell which of three spiral arms a point lies on.
# Try other settings: mgc run examples/classifier.mg rate=0.3 hidden=8

import "lib/nn.mg"

# The size of each step.
param rate = 0.8
# The width of the hidden layer.
param hidden = 32

let arms = 3

# The shape comes from the file. Hover over `table` in an editor to see it.
let table = load("spirals.csv")
let data = {points: table[:, :2], labels: table[:, 2:]}
let held_out = data[:60]
let training = data[60:]

def scores(net, x) = dense(net.output, tanh(dense(net.hidden, x)))

def loss_on(net, batch) = cross_entropy(scores(net, batch.points), batch.labels)

# A record holds all the weights, so one `grad` and one subtraction update them.
let net = {hidden: 3 * new_dense(1, 2, hidden), output: new_dense(2, hidden, arms)}
for step in range(2000) {
  if loss_on(net, held_out) < 0.05 {
    print f"stopped early, after {step} steps"
    break
  }
  let net = net - rate * grad(loss_on(net, training), net)
}

print f"accuracy on the training points: {accuracy(scores(net, training.points), training.labels):.1%}"
print f"accuracy on the held-out points: {accuracy(scores(net, held_out.points), held_out.labels):.1%}"
