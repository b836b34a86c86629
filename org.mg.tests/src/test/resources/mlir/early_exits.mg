# Loops that stop early, and their derivatives.
def root(a: tensor[]) {
  let x = a
  while abs(x * x - a) > 1e-3 {
    let x = (x + a / x) / 2
  }
  return x
}

def first_above(v: tensor[n], limit: tensor[]) {
  for i in range(n) {
    if v[i] > limit {
      return v[i]
    }
  }
  return limit
}

let a = sum([4, 5])
let slope = grad(root(a), a)
print root(a), slope, grad(slope, a)
print first_above([1, 5, 9], 4), first_above([1, 5, 9], 10)

let start = [1, 2]
let v = start
for i in range(a) {
  if i == 1 {
    continue
  }
  if sum(v) > 50 {
    break
  }
  let v = v * (v + 1)
}
print v, grad(sum(v), start)
