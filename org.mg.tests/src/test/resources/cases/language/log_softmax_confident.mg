# A confident row has a tiny loss, not none. The factor lifts it above the tolerance.
let logits = [44, 0, -6]
let loss = -log_softmax(logits)[0]
print loss * 1e20, grad(loss, logits) * 1e20
