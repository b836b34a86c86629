# Elementwise built-in functions. In the library, defs may share a name if each takes one more parameter, and a name
# that starts with an underscore belongs to its file alone.

# Whichever suits the precision of `a`.
def _pick(a, in_f64, in_f32) = where(epsilon(a) > 1e-9, in_f32, in_f64)

# 1 for each element that is NaN, as a table's missing cells are.
#
# Example: `isnan([1, nan])` gives `[0, 1]`.
def isnan(a) = a != a

# 1 for each element that is neither infinite nor NaN.
#
# Example: `isfinite([1, inf, nan])` gives `[1, 0, 0]`.
def isfinite(a) = abs(a) < inf

# 1 for each element where `a == b`, or `b` is finite and `abs(a - b) <= tolerance * maximum(1, abs(b))`.
def close(a, b, tolerance) = a == b or where(isfinite(b), abs(a - b) <= tolerance * maximum(1, abs(b)), 0)

# `close` with a tolerance of 1e-9, or for tensors in f32, 1e-4.
def close(a, b) = close(a, b, _pick(a == b, 1e-9, 1e-4))

# -1, 0 or 1 for each element, and NaN for NaN.
#
# Example: `sign([-3, 0, 2])` gives `[-1, 0, 1]`.
def sign(a) = where(isnan(a), nan, (a > 0) - (a < 0))

# Each element, rounded up.
#
# Example: `ceil([-1.5, 1.2])` gives `[-1, 2]`.
def ceil(a) = -floor(-a)

# The nearest whole number to each element, and of two the even one.
#
# Example: `round([0.5, 1.5, 2.6])` gives `[0, 2, 3]`.
def round(a) {
  let below = floor(a)
  let rest = a % 1
  return where(rest > 0.5 or (rest == 0.5 and below % 2 == 1), ceil(a), below)
}

# Each element, brought into the range from `lo` to `hi`.
#
# Example: `clip([-2, 0.5, 3], 0, 1)` gives `[0, 0.5, 1]`.
def clip(a, lo, hi) = minimum(maximum(a, lo), hi)

# Dividing by the nearest power first makes the logarithm of a power exact.
def _logarithm(a, base, greatest_power) {
  let power = clip(floor(log(a) / log(base) + 0.5), -greatest_power, greatest_power)
  return power + log(a / base ** power) / log(base)
}

# The logarithm to base 2 of each element.
#
# Example: `log2(8)` gives `3`.
def log2(a) = _logarithm(a, 2, _pick(a, 1022, 126))

# The logarithm to base 10 of each element.
#
# Example: `log10(1000)` gives `3`.
def log10(a) = _logarithm(a, 10, _pick(a, 307, 37))

# The tangent of each element, in radians.
#
# Example: `tan(pi / 4)` gives `1`.
def tan(a) = sin(a) / cos(a)

# The angle whose sine is each element, from `-pi / 2` to `pi / 2`.
#
# Example: `asin(0.5)` gives `pi / 6`.
def asin(a) = atan2(a, sqrt((1 - a) * (1 + a)))

# The angle whose cosine is each element, from 0 to `pi`.
#
# Example: `acos(0.5)` gives `pi / 3`.
def acos(a) = atan2(sqrt((1 - a) * (1 + a)), a)

# The angle whose tangent is each element, from `-pi / 2` to `pi / 2`.
#
# Example: `atan(1)` gives `pi / 4`.
def atan(a) = atan2(a, 1)

# `exp(abs(a)) / 2`, which is finite a little further out than `exp` is.
def _half_exp(a) = exp(abs(a) - 1) * 1.3591409142295225

# The hyperbolic sine of each element.
#
# Example: `sinh(log(2))` gives `0.75`.
def sinh(a) = where(abs(a) < _pick(a, 700, 80), (expm1(a) - expm1(-a)) / 2, sign(a) * _half_exp(a))

# The hyperbolic cosine of each element.
#
# Example: `cosh(log(2))` gives `1.25`.
def cosh(a) {
  let far = where(abs(a) < _pick(a, 700, 80), (exp(a) + exp(-a)) / 2, _half_exp(a))
  return where(abs(a) < 1, 1 - expm1(a) * expm1(-a) / 2, far)
}

# `lgamma(2 + t)` for `t` from -0.5 to 0.5, by its Taylor series. Term `k` is `(zeta(k) - 1) / k * (-t) ** k`.
def _lgamma_near_two(t) {
  let rest = -1.1921401405860912e-09 + t * (5.731367241678862e-10 + t * -2.7595228851242334e-10)
  let rest = 1.0838659214896955e-08 + t * (-5.183475041970047e-09 + t * (2.4836745438024785e-09 + t * rest))
  let rest = -1.0043224823968099e-07 + t * (4.7698101693639804e-08 + t * (-2.2711094608943164e-08 + t * rest))
  let rest = 9.55141213040742e-07 + t * (-4.492469198764566e-07 + t * (2.1207184805554665e-07 + t * rest))
  let rest = -9.439488275268397e-06 + t * (4.374866789907488e-06 + t * (-2.039215753801366e-06 + t * rest))
  let rest = 9.945751278180853e-05 + t * (-4.492623673813314e-05 + t * (2.050721277567069e-05 + t * rest))
  let rest = -0.001192753911703261 + t * (0.0005096695247430425 + t * (-0.00022315475845357939 + t * rest))
  let rest = 0.020580808427784546 + t * (-0.007385551028673986 + t * (0.0028905103307415234 + t * rest))
  let rest = 0.42278433509846713 + t * (0.3224670334241132 + t * (-0.0673523010531981 + t * rest))
  return t * rest
}

# Stirling's series, from 7.5 on.
def _lgamma_far(x) {
  let z = (1 / x) ** 2
  let tail = 1 / 1188 + z * (-691 / 360360 + z * (1 / 156 + z * (-3617 / 122400 + z * 43867 / 244188)))
  let tail = 1 / 12 + z * (-1 / 360 + z * (1 / 1260 + z * (-1 / 1680 + z * tail)))
  return (x - 0.5) * (log(x) - 1) + (log(2 * pi) / 2 - 0.5 + tail / x)
}

# Since `gamma(x + 1)` is `x * gamma(x)`, whole steps lead from any smaller `x` to one near 2.
def _lgamma_positive(x) {
  let whole = floor(x + 0.5)
  let t = x - whole
  let above = where(whole > 2, t + 2, 1) * where(whole > 3, t + 3, 1) * where(whole > 4, t + 4, 1)
  let above = above * where(whole > 5, t + 5, 1) * where(whole > 6, t + 6, 1)
  let steps = where(whole < 2, -log1p(t) - where(whole < 1, log(x), 0), log(above))
  return where(whole < 8, _lgamma_near_two(t) + steps, _lgamma_far(maximum(x, 7)))
}

# The logarithm of the magnitude of the gamma function. For a whole `a`, that is the factorial of `a - 1`.
#
# Example: `lgamma(5)` gives `log(24)`.
def lgamma(a) {
  let x = where(isfinite(a), a, 0)
  let mirrored = _lgamma_positive(where(x < 0, 1 - x, x))
  let reflected = log(pi) - log(abs(sin(pi * (x - round(x))))) - mirrored
  return where(isnan(a), a, where(x < 0, where(x == floor(x), inf, reflected), mirrored))
}
