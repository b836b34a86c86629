# Solvers for `dy/dt = f(t, y)`, where `y` is a tensor or a record. Each gives a row for each of the times, the first of
# which is that of `start`. `grad` goes through their steps.

# Room for a row like `y` at each time.
def _rows(y, count) = map(_ => y, zeros(count))

# The classical Runge-Kutta method, with one step from each time to the next.
#
# Example: `rk4((t, y) => 2 * t, 0, [0, 1, 2])` gives `[0, 1, 4]`.
def rk4(f, start, times: tensor[n]) {
  let y = start
  let rows = _rows(y, n)
  for i in range(1, n) {
    let t = times[i - 1]
    let h = times[i] - t
    let k1 = f(t, y)
    let k2 = f(t + h / 2, y + h / 2 * k1)
    let k3 = f(t + h / 2, y + h / 2 * k2)
    let k4 = f(t + h, y + h * k3)
    let y = y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
    let rows = put(rows, i, y)
  }
  return rows
}

# One step of Dormand and Prince's pair: the fifth-order value, the slope there, and its distance from the fourth-
# order one.
def _dormand_prince(f, t, y, k1, h) {
  let k2 = f(t + h / 5, y + h / 5 * k1)
  let k3 = f(t + 0.3 * h, y + h * (3 / 40 * k1 + 9 / 40 * k2))
  let k4 = f(t + 0.8 * h, y + h * (44 / 45 * k1 - 56 / 15 * k2 + 32 / 9 * k3))
  let k5 = f(t + 8 / 9 * h, y + h * (19372 / 6561 * k1 - 25360 / 2187 * k2 + 64448 / 6561 * k3 - 212 / 729 * k4))
  let k6 = f(t + h, y + h * (9017 / 3168 * k1 - 355 / 33 * k2 + 46732 / 5247 * k3 + 49 / 176 * k4 - 5103 / 18656 * k5))
  let next = y + h * (35 / 384 * k1 + 500 / 1113 * k3 + 125 / 192 * k4 - 2187 / 6784 * k5 + 11 / 84 * k6)
  let k7 = f(t + h, next) + zeros_like(y)
  let error = 71 / 57600 * k1 - 71 / 16695 * k3 + 71 / 1920 * k4 - 17253 / 339200 * k5 + 22 / 525 * k6 - k7 / 40
  return next, k7, h * error
}

# `odeint`, with the error of each step below `tolerance * (1 + abs(y))`.
def odeint(f, start, times: tensor[n], tolerance) {
  let y = start
  let rows = _rows(y, n)
  let slope = f(times[0], y) + zeros_like(y)
  # The steps are fractions of an interval, and constants to grad: how long they are is no part of the solution.
  let length = stop_gradient(0.01 * (1 + max(abs(y))) / (1 + max(abs(slope))))
  for i in range(1, n) {
    let span = times[i] - times[i - 1]
    let done = 0
    while done < 1 {
      let part = stop_gradient(minimum(length / abs(span), 1 - done))
      let t = times[i - 1] + done * span
      assert done + part > done, f"odeint: the step has shrunk to nothing at time {t}"
      let next, next_slope, error = _dormand_prince(f, t, y, slope, part * span)
      let excess = stop_gradient(max(abs(error) / (tolerance * (1 + maximum(abs(y), abs(next))))))
      let is_last = part == 1 - done
      if excess <= 1 {
        let y = next
        let slope = next_slope
        let done = where(is_last, 1, done + part)
      }
      let proposed = stop_gradient(abs(part * span)) * where(excess < inf, clip(0.9 * excess ** -0.2, 0.2, 5), 0.2)
      let length = where(is_last and excess <= 1, maximum(length, proposed), proposed)
    }
    let rows = put(rows, i, y)
  }
  return rows
}

# An adaptive Runge-Kutta method, with a tolerance of 1e-9, or in f32 of 1e-6. It takes as many steps between two times
# as that needs.
#
# Example: `odeint((t, y) => -y, 1, [0, 1])` gives `[1, exp(-1)]`.
def odeint(f, start, times: tensor[n]) = odeint(f, start, times, where(epsilon(times) > 1e-9, 1e-6, 1e-9))
