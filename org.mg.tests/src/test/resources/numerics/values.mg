# Results that are known exactly, at the edges above all.

def same(a, b) = a == b or (isnan(a) and isnan(b))

def near(a, b, tolerance) = a == b or abs(a - b) <= tolerance * abs(b)

def all_nan(a) = all(isnan(a))

test "rounding" {
  assert round([0.49999999999999994, -0.5, -1.5, 2.5, 4503599627370497, -inf]) == [0, 0, -2, 2, 4503599627370497, -inf]
  assert 1 / round([-0.4, 0.4]) == [-inf, inf] and isnan(round([nan])) and ceil([-0.5, 2, 2.1]) == [0, 2, 3]
  assert dim(zeros(round(2.5), ceil(log2(9))), 1) == 4
}

test "logarithms of powers are exact" {
  assert log2(2 ** (arange(2098) - 1074)) == arange(2098) - 1074 and log10(10 ** arange(23)) == arange(23)
  assert same(log2([0, inf, -1, nan]), [-inf, inf, nan, nan]) and near(log10([1.0000001]), 4.3429446044209946e-08, 1e-15)
}

test "hyperbolic and inverse functions keep their digits" {
  let x = [1e-200, 1e-9, 710]
  assert near(sinh(-x), -[1e-200, 1e-9, 1.1169973830808555e308], 1e-15) and near(cosh(-x), [1, 1, 1.1169973830808555e308], 1e-15)
  assert near(grad(sum(cosh(x)), x), sinh(x), 1e-15) and sinh([-inf]) == -inf and cosh([-inf]) == inf
  assert near(acos([1 - 2 ** -53, -1]), [2 ** -26, pi], 1e-15) and near(asin([1e-200, 1]), [1e-200, pi / 2], 1e-15)
  assert isnan(asin([1.5])) and atan([inf]) == pi / 2
}

test "lgamma at its zeros, its poles and far out" {
  assert same(lgamma([1, 2, 0, -3, inf, nan]), [0, 0, inf, inf, inf, nan])
  assert near(lgamma([1 + 2 ** -30, 1e-300, 0.5, 171]), [-5.375739784311044e-10, 690.7755278982137, log(pi) / 2, 706.5730622457874], 1e-15)
  let x = [1, 2, 0.5, 10]
  let digamma = grad(sum(lgamma(x)), x)
  assert near(digamma + 0.5772156649015329 + 1, [1, 2, 1 - log(4), 1 + 7129 / 2520], 1e-14)
  assert near(grad(sum(digamma), x)[:3], [pi ** 2 / 6, pi ** 2 / 6 - 1, pi ** 2 / 2], 1e-14)
}

test "reductions of nothing, of infinities and of NaN" {
  let none = ones(2, 3)[:, :0]
  assert prod(none, 1) == 1 and prod(none) == 1 and logsumexp(none) == -inf and all_nan(median(none, 1))
  assert logsumexp([-inf, -inf]) == -inf and logsumexp([1, inf]) == inf and median([1, inf, inf, inf]) == inf
  assert same(quantile([[1, nan, 2], [-inf, 0, 4]], 0.75, 1), [[nan], [2]]) and quantile([5], 1) == 5
  let flat = [2, 2]
  assert grad(std(flat), flat) == 0 and prod({a: [2, 3], b: 4}) == 24
}

test "ties keep their order" {
  let best, places = top_k([[1, 3, 3, nan], [0, 0, 0, 0]], 3)
  assert same(best, [[nan, 3, 3], [0, 0, 0]]) and places == [[3, 1, 2], [0, 1, 2]]
  let image = reshape([1, 1, 1, 0], 1, 2, 2, 1)
  assert close(flatten(grad(sum(max_pool(image, 2)), image)), [1, 1, 1, 0] / 3)
}

test "shifts and diagonals" {
  let shift: tensor[] = -7
  assert roll([1, 2, 3], shift) == [2, 3, 1] and dim(roll(ones(3)[:0], 2), 0) == 0 and linspace(0.1, 0.7, 7)[-1] == 0.7
  assert diag([[1, 2, 3], [4, 5, 6]]) == [1, 5] and diag([inf, 1]) == [[inf, 0], [0, 1]] and linspace(3, 5, 1) == 3
  assert nonzero([0, nan, 0, -2]) == [1, 3]
}

test "a NaN spreads, and stays in its own matrix" {
  let a = [[[nan, 1], [1, 2]], [[2, 1], [1, 2]]]
  let values, vectors = eigh(a)
  let u, s, _ = svd(a)
  let q, _ = qr(a)
  let x = solve(a, ones(2, 1))
  assert all_nan({values: values[0], vectors: vectors[0], u: u[0], s: s[0], q: q[0], x: x[0], d: det(a)[0]})
  assert close(values[1], [1, 3]) and close(s[1], [3, 1]) and close(x[1], [[1], [1]] / 3)
  let slope = grad(sum(vectors[1]) + sum(u[1]) + sum(q[1]) + sum(x[1]) + logdet(a)[1] + det(a)[1], a)
  assert slope[0] == 0 and isfinite(slope[1])
}

test "determinants" {
  assert close(det(diag([1e200, 1e200, -1e-300])) / 1e100, -1) and det(ones(2, 2)[:0, :0]) == 1
  assert logdet(ones(3, 3)) == -inf and det([[0, 1], [1, 0]]) == -1
}

test "the determinant of a singular matrix has its cofactors as its gradient" {
  let a = [[1, 2, 3], [2, 4, 6], [0, 1, 1]]
  let flat = ones(3, 3)
  assert close(grad(det(a), a), [[-2, -2, 2], [1, 1, -1], [0, 0, 0]]) and close(grad(det(flat), flat), 0)
}

test "repeated eigenvalues leave the gradients that exist" {
  let a = diag([2, 2, 5])
  let values, vectors = eigh(a)
  let _, s, _ = svd(a)
  assert close(grad(sum(values ** 2), a), 2 * a) and close(grad(sum(s), a), eye(3))
  assert close(grad(vectors[0, 2], a), [[0, 0, 1], [0, 0, 0], [1, 0, 0]] / 6)
  let identity = eye(2)
  assert close(grad(sum(lstsq(identity, [[1], [2]])), identity), [[-1, -2], [-1, -2]])
}

test "one matrix serves a batch of right sides, and the reverse" {
  let a = normal(1, 3, 3)
  let sides = normal(2, 4, 2, 3, 5)
  assert close(solve(a, sides)[3, 1], solve(a, sides[3, 1])) and close(lstsq(a[:, :2], sides)[2, 0], lstsq(a[:, :2], sides[2, 0]))
  assert close(solve([a, 2 * a], sides[0, 0])[1], solve(a, sides[0, 0]) / 2)
}
