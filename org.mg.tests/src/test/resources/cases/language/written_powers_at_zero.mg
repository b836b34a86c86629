# PyTorch and JAX both give these values.
let t: tensor[] = 0
let slope = grad(7 * t ** 0 + 5 * t ** 1 + 3 * t ** 2, t)
let bend = grad(slope, t)
print slope, bend, grad(bend, t)
