# A character-level language model: it learns the next letter from the four before it, and then writes on.
# Try another text with load_bytes, or more daring: mgc run examples/language_model.mg temperature=2

import "std/nn"
import "std/optim"

# The higher it is, the more often an unlikely letter is drawn.
param temperature = 0.5

let context = 4
let alphabet = bytes(" .abcdefghijklmnopqrstuvwxyz")
let story = bytes("a goat climbs the rock. a kid climbs the hill. a goat eats the grass. a kid eats the moss. ")
let letters = searchsorted(alphabet, story)

# Each row has the letters before one letter, round the end of the text.
let n = dim(letters, 0)
let before = take(letters, (transpose([arange(n)]) + [arange(context)] - context) % n)

def scores(model, rows) = gelu(reshape(take(model.embedding, rows), dim(rows, 0), -1) @ model.hidden) @ model.output

let model = {embedding: normal(1, 28, 4), hidden: he(2, context * 4, 16), output: zeros(16, 28)}
let state = adamw_state(model)
for step in range(41) {
  let loss = cross_entropy(scores(model, before), letters)
  let model, state = adamw(model, clip_norm(grad(loss, model), 1), state, 0.05)
  if step % 20 == 0 {
    print f"step {step}: loss {loss:.2f}"
  }
}

let sample = pad(before[0], 0, 0, 70)
for i in range(70) {
  let next = categorical(i, scores(model, [sample[i:i + context]])[0] / temperature)
  let sample = put(sample, i + context, next)
}
print text(take(alphabet, sample[context:]))
