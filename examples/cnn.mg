# A small convolutional network learns which way the stripes in a noisy picture run. It stops when the held-out loss
# no longer falls, and saves its best weights.

import "std/nn"
import "std/optim"

# Stripes that run across, down or diagonally, at any offset.
def pictures(seed, count) {
  let labels = arange(count) % 3
  let noise = normal(seed, count, 6, 6, 1)
  let kind = reshape(labels, count, 1, 1, 1)
  let position = (kind != 1) * indices(noise, 1) + (kind != 0) * indices(noise, 2)
  return {images: 1.5 * sin(2 * position + 6 * uniform(seed, count, 1, 1, 1)) + noise, labels}
}

def scores(net, images) {
  let features = max_pool(relu(conv(images, net.filters) + net.bias), 4)
  return reshape(features, dim(images, 0), -1) @ net.output
}

def loss_on(net, batch) = cross_entropy(scores(net, batch.images), batch.labels)

let training = pictures(1, 48)
let held_out = pictures(2, 24)

let net = {filters: reshape(he(3, 3 * 3, 4), 3, 3, 1, 4), bias: zeros(1, 1, 1, 4), output: glorot(4, 4, 3)}
let state = adam_state(net)
let best = {net, loss: inf, epoch: 0}
for epoch in range(200) {
  let shuffled = take(training, permutation(epoch, 48))
  for start in range(0, 48, 24) {
    let net, state = adam(net, grad(loss_on(net, shuffled[start:start + 24]), net), state, 0.08)
  }
  let loss = loss_on(net, held_out)
  if loss < best.loss {
    let best = {net, loss, epoch}
  } else if epoch >= best.epoch + 3 {
    print f"stopped after epoch {epoch}; the best was epoch {best.epoch}"
    break
  }
}
save "out/cnn.safetensors", best.net

let accuracy = mean(squeeze(argmax(scores(best.net, held_out.images), 1), 1) == held_out.labels)
print f"held-out loss {best.loss:.3f}, accuracy {accuracy:.1%}"
assert accuracy > 0.9
