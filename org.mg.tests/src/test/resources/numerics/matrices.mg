# Factorisations of easy and of hard matrices. As in LAPACK's tests, a residual is divided by the matrix's 1-norm, its
# size and the machine's epsilon, and that ratio must stay below 30.

# The sides are the first so many of these, which lie around the runtime's block sizes.
param sizes = 8
let SIDES = [0, 1, 2, 3, 6, 9, 17, 26, 67, 131, 210, 421]
let KINDS = 13

def one_norm(a) = max(pad(sum(abs(a), 0), 1, 0, 1))

def ratio(residual, scale) = one_norm(residual) / maximum(scale, 1e-305) / maximum(dim(residual, 0), dim(residual, 1) + 1) * 2 ** 52

def not_orthonormal(q) = ratio(transpose(q) @ q - eye(dim(q, 1)), 1 + dim(q, 0) / (dim(q, 1) + 1))

def leads_positive(vectors) = all(max(vectors, 0) >= -min(vectors, 0) - 1e-11)

def with_values(values: tensor[r], m, n) {
  let u, _ = qr(normal(5, m, r))
  let v, _ = qr(normal(5, n, r))
  return u[:m, :r] * [values] @ transpose(v[:n, :r])
}

# The kinds before 8 have full rank.
def sample(kind: tensor[], random: tensor[m x n]) {
  let i = indices(random, 0)
  let j = indices(random, 1)
  let r = arange(dim(diag(random), 0))
  let a = random
  if kind == 1 {
    let a = 1e-290 * random
  } else if kind == 2 {
    let a = 1e290 * random
  } else if kind == 3 {
    let a = 3 * (i == j)
  } else if kind == 4 {
    let a = random * 10 ** (100 * (i - m) / (m + 1))
  } else if kind == 5 {
    let a = where(i == j, abs(i - (m - 1) / 2) + 3, abs(i - j) == 1)
  } else if kind <= 8 and kind >= 6 {
    let graded = 1e-11 ** (r / maximum(dim(r, 0) - 1, 1))
    let a = with_values(where(kind == 6, graded, where(kind == 7, 1 + r % 2, r % 3)), m, n)
  } else if kind == 9 {
    let a = 0 * random
  } else if kind == 10 {
    let a = 0 * random + 1
  } else if kind == 11 {
    let a = j == i + 1
  } else if kind == 12 {
    let a = 1 / (i + j + 1)
  }
  return a
}

def check_any(a: tensor[m x n], kind: tensor[]) -> tensor[] {
  let q, r = qr(a)
  assert ratio(q @ r - a, one_norm(a)) < 30 and not_orthonormal(q) < 30, f"qr of kind {kind}, {m}x{n}"
  assert r == triu(r) and diag(r) >= 0, f"the r of kind {kind}, {m}x{n}"

  let u, s, vt = svd(a)
  assert ratio(u * [s] @ vt - a, one_norm(a)) < 30, f"svd of kind {kind}, {m}x{n}"
  assert not_orthonormal(u) < 30 and not_orthonormal(transpose(vt)) < 30, f"the singular vectors of kind {kind}, {m}x{n}"
  assert s == flip(sort(s)) and s >= 0 and leads_positive(u), f"the order and signs of kind {kind}, {m}x{n}"

  # The residual is orthogonal to the columns, and the solution is as short as any other.
  let unit = a / maximum(one_norm(a), 1e-305)
  let b = normal(2, m, 2)
  let x = lstsq(unit, b)
  assert ratio(transpose(unit) @ (b - unit @ x), (m + 1) * (one_norm(b) + one_norm(x))) < 30, f"lstsq of kind {kind}, {m}x{n}"
  let known = normal(3, n, 2)
  assert kind >= 4 and kind <= 6 or kind == 12 or norm(lstsq(unit, unit @ known)) <= norm(known) * (1 + 1e-9)
  return 1
}

def check_solution(a, x, b, kind) {
  assert ratio(a @ x - b, one_norm(a) * one_norm(x)) < 30, f"a system of kind {kind}, {dim(a, 0)} with {dim(b, 1)} sides"
  return 0
}

def check_square(a: tensor[n x n], kind: tensor[]) -> tensor[] {
  let symmetric = a / 2 + transpose(a) / 2
  let values, vectors = eigh(a)
  assert ratio(vectors * [values] @ transpose(vectors) - symmetric, one_norm(symmetric)) < 30, f"eigh of kind {kind}, {n}"
  assert not_orthonormal(vectors) < 30 and leads_positive(vectors), f"the eigenvectors of kind {kind}, {n}"
  assert values == sort(values), f"the eigenvalues of kind {kind}, {n}"
  if kind < 8 {
    let definite = vectors * [abs(values) + 1e-12 * max(abs(values))] @ transpose(vectors)
    let l = cholesky(definite)
    assert ratio(l @ transpose(l) - definite, one_norm(definite)) < 30 and l == tril(l), f"cholesky of kind {kind}, {n}"

    # One right side goes through other code than many.
    for many in range(2) {
      let b = normal(2, n, 1 + many * (n + 5))
      let _ = check_solution(a, solve(a, b), b, kind)
      let _ = check_solution(transpose(a), grad(sum(solve(a, b) * stop_gradient(b)), b), b, kind)
      let _ = check_solution(l, solve_lower(where(indices(l, 0) < indices(l, 1), nan, l), b), b, kind)
      let _ = check_solution(transpose(l), solve_upper(transpose(l), b), b, kind)
    }
    assert ratio(a @ inverse(a) - eye(n), one_norm(a) * one_norm(inverse(a))) < 30, f"inverse of kind {kind}, {n}"
    let _, r = qr(transpose(a))
    assert close(logdet(a), sum(log(diag(r))), 1e-4), f"logdet of kind {kind}, {n}"
    assert close(abs(det(a)), exp(logdet(a)), 1e-9), f"det of kind {kind}, {n}"
  }
  return 0
}

let checked = 0
for row in range(sizes) {
  let m = dim(arange(1000)[:SIDES[row]], 0)
  for kind in range(KINDS) {
    let _ = check_square(sample(kind, normal(1, m, m)), kind)
    for column in range(row % 3, sizes, 3) {
      let n = dim(arange(1000)[:SIDES[column]], 0)
      let checked = checked + check_any(sample(kind, normal(1, m, n)), kind)
    }
  }
}
print checked > 0
