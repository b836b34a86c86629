# Takes one workload of real_work.mg so many times, for real_work_gpu.py. Each step prints the sum of its result's squares,
# so it waits for the device, as a peer does.

import "real_work.mg"

# Its position among those of real_work_inputs.py.
param work = 0
param steps = 1

def squares(result) = sum(flatten(result) ** 2)

if work == 0 {
  let p: {hidden: tensor[784x256], bias: tensor[1x256], output: tensor[256x10]} = load("weights.npz")
  let x: tensor[128x784] = load("data0.npy")
  let labels: tensor[128] = load("data1.npy")
  for _ in range(steps) {
    print squares(mlp(p, x, labels))
  }
} else if work == 1 {
  let p: Filters = load("weights.npz")
  let images: tensor[32x28x28x3] = load("data0.npy")
  for _ in range(steps) {
    print squares(cnn(p, images))
  }
} else if work == 2 {
  let p: Block = load("weights.npz")
  let x: tensor[8x128x128] = load("data0.npy")
  for _ in range(steps) {
    print squares(transformer(p, x))
  }
} else if work == 3 {
  let p: {input: tensor[32x64], hidden: tensor[64x64]} = load("weights.npz")
  let xs: tensor[100x32x32] = load("data0.npy")
  for _ in range(steps) {
    print squares(rnn(p, xs))
  }
} else if work == 4 {
  let p: {vectors: tensor[10000x64]} = load("weights.npz")
  let words: tensor[512x32] = load("data0.npy")
  for _ in range(steps) {
    print squares(embedding(p, words))
  }
} else if work == 5 {
  let plate: tensor[512x512] = load("data0.npy")
  for _ in range(steps) {
    print squares(heat(plate))
  }
} else if work == 6 {
  let places: tensor[1024x3] = load("data0.npy")
  for _ in range(steps) {
    print squares(nbody(places))
  }
} else if work == 7 {
  let points: tensor[50000x16] = load("data0.npy")
  let centres: tensor[32x16] = load("data1.npy")
  for _ in range(steps) {
    print squares(kmeans(points, centres))
  }
} else {
  let p: {damping: tensor[]} = load("weights.npz")
  let start: tensor[2] = load("data0.npy")
  let times: tensor[1001] = load("data1.npy")
  for _ in range(steps) {
    print squares(ode(p, start, times))
  }
}
