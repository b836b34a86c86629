# Gradients see only the branches and the iterations that ran, to any order.

def walk(x: tensor[3], limit: tensor[]) -> tensor[] {
  let total = 0
  for i in range(1, 9, 2) {
    if sum(x) > limit {
      break
    } else if i == 3 {
      let x = x * x
      continue
    }
    for j in range(3) {
      if x[j] > 2 * limit {
        return total * x[j]
      }
      let total = total + sin(x[j] * i)
    }
    let x = x + cos(x)
  }
  while total < limit {
    let total = total + norm(x)
  }
  return total
}

let x = [0.3, -1.2, 0.8]
for k in range(4) {
  let y = walk(x, [0.1, 1.5, 4, 30][k])
  let slope = grad(y, x)
  print y, slope, grad(sum(slope ** 2), x)
}
let far = [-4, 3, -5]
print walk(far, 1), grad(walk(far, 1), far)

# Only some iterations change the table, and the gradient goes back through just those changes.
let table = reshape(sin(arange(24)), 8, 3)
let changed = table
let row = 0
while row < 7 {
  if sum(changed[row]) > 0 {
    let changed = put(changed, row + 1, changed[row] * changed[row + 1])
  }
  let row = row + 1
}
let first = grad(sum(changed ** 2), table)
print first, grad(sum(first ** 2), table)
