# Branches, also where the shape depends on them, and their derivatives.
param slope = 0.25

def leaky(x: tensor[]) {
  if x > 10 {
    return 10 + log(x - 9)
  } else if x > 0 {
    return x * x
  }
  return slope * x
}

def shortened(a: tensor[n], keep: tensor[]) -> tensor[?] {
  if keep {
    return a
  }
  return a[1:]
}

let a = [-2, 3, 12]
let total = leaky(a[0]) + leaky(a[1]) + leaky(a[2])
print total, grad(total, a)
for i in range(3) {
  print 2 * shortened(a, a[i] > 0)
  if a[i] > 0 and i % 2 == 0 {
    print a[i]
  }
}
assert a * a > 1
assert a > 0, "a must be positive"
