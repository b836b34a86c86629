# Sorts, scans and Fourier transforms of many lengths, against their definitions.

# The lengths are the first so many of these: around each vector and network size, smooth, and prime.
param lengths = 20
let LENGTHS = [0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 30, 49, 61, 64, 67, 96, 122, 128, 129, 210, 257, 512, 1000, 1009, 2048, 2049, 3721, 4096, 6000, 10007, 65536, 100003, 529200]

def keys(kind: tensor[], random: tensor[rows x n]) {
  let i = indices(random, 1) + 0 * random
  let a = where(kind == 1, round(2 * random), where(kind == 2, i, where(kind == 3, -i, random)))
  let a = where(kind == 4, minimum(i, n - i), where(kind == 5, 1 + round(1e3 * abs(random)) * 2 ** -52, a))
  let odd = where(random > 1, nan, where(random > 0.5, inf, where(random < -1, -inf, 0 * random)))
  return where(kind == 6, odd, where(kind == 7, 7, a))
}

def same(a, b) = (a == b and 1 / a == 1 / b) or (isnan(a) and isnan(b))

def check_sort(a: tensor[rows x n], kind: tensor[]) -> tensor[] {
  let order = argsort(a)
  let sorted = take_along(a, order, 1)
  assert same(sort(a), sorted), f"sort of kind {kind}, {n} long"
  assert scatter_add(zeros(n), order, 1) == rows, f"the positions of kind {kind}, {n} long"
  let earlier = pad(sorted, 1, 1, 0, -inf)[:, :n]
  let ties = earlier == sorted or (isnan(earlier) and isnan(sorted))
  assert where(ties, pad(order, 1, 1, 0, -1)[:, :n] < order, earlier < sorted or isnan(sorted)), f"the order of kind {kind}, {n} long"
  let few = pad(a[0], 0, 0, 5)[:5]
  assert searchsorted(sorted[0], few) == sum([a[0]] < transpose([few]) or ([a[0] == a[0]] and transpose([isnan(few)])), 1)[:, 0]
  return 1
}

def check_scans(a: tensor[rows x n]) -> tensor[] {
  let sums = cumsum(a)
  assert close(sums, pad(sums, 1, 1, 0)[:, :n] + a), f"cumsum of {n}"
  let factors = exp(a / 100)
  assert close(cumprod(factors), exp(sums / 100)), f"cumprod of {n}"
  assert close(grad(sum(cumprod(factors)), factors), flip(cumsum(flip(cumprod(factors)))) / factors), f"its gradient, of {n}"
  return 1
}

# A few frequencies are summed directly, and all must lead back to the signal.
def check_fourier(re: tensor[rows x n], im: tensor[rows x n]) -> tensor[] {
  let spectrum_re, spectrum_im = fft(re, im)
  let back_re, back_im = ifft(spectrum_re, spectrum_im)
  assert abs(back_re - re) + abs(back_im - im) < 3e-14, f"the inverse of {rows} rows of {n}"
  if n > 0 {
    let picked = floor(uniform(1, 6) * n)
    let angles = transpose([arange(n)]) * [picked] % n * (-2 * pi / n)
    let margin = 3e-14 * sqrt(n)
    assert abs(re @ cos(angles) - im @ sin(angles) - transpose(take(transpose(spectrum_re), picked))) < margin, f"{rows} rows of {n}"
    assert abs(re @ sin(angles) + im @ cos(angles) - transpose(take(transpose(spectrum_im), picked))) < margin, f"{rows} rows of {n}"
  }
  return 1
}

let checked = 0
for index in range(lengths) {
  let n = dim(arange(1000000)[:LENGTHS[index]], 0)
  for kind in range(8) {
    let checked = checked + check_sort(keys(kind, normal(kind, 1 + kind % 2, n)), kind)
  }
  let checked = checked + check_scans(normal(1, 2, n))
  for rows in range(1, where(n < 20000, 12, 2), 10) {
    let checked = checked + check_fourier(normal(2, rows, n), normal(3, rows, n))
  }
}
print checked > 0
