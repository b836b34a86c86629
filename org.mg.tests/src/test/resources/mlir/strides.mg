# Slices with steps, forwards and backwards, and their derivatives.
def backwards(a: tensor[n]) = a[::-1]
def odd(a: tensor[n]) = a[1::2]

let a = [1, 2, 3, 4, 5, 6, 7]
print a[::3], a[5:0:-2], backwards(a), odd(a), sum(backwards(a[:0])), sum(odd(a[:1]))
print grad(sum(a[::2] * a[::-2] * [1, 2, 3, 4]), a), grad(sum(exp(odd(backwards(a)))), a)
let m = reshape(arange(12), 4, 3)
print m[::-2]
for i in range(3) {
  print grad(sum(a[i:i + 4:2] ** 2), a)
}
