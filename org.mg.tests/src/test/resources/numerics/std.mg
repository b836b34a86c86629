# The modules of std, against results that are known in closed form.
import "std/nn"
import "std/ode"
import "std/optim"

def rosenbrock(x) = sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)

def spring(t, y) = {x: y.v, v: -y.x}

test "dropout keeps the mean, and categorical follows the softmax" {
  let kept = dropout(1, ones(50, 100), 0.25)
  assert close(mean(kept), 1, 0.03) and (kept == 0 or close(kept, 4 / 3))
  let draws = categorical(2, broadcast(log([[0.2, 0.5, 0.3]]), 5000, 3))
  assert close(scatter_add(zeros(3), draws, 1) / 5000, [0.2, 0.5, 0.3], 0.03)
}

test "causal attention does not look ahead" {
  let x = normal(1, 2, 3, 5, 4)
  let y = causal_attention(x, x, x)
  assert close(y[:, :, 2], attention(x[:, :, :3], x[:, :, :3], x[:, :, :3])[:, :, 2]) and grad(sum(y[:, :, 2]), x)[:, :, 3:] == 0
}

test "a recurrent layer goes on from its state" {
  let xs = normal(1, 5, 2, 3)
  let p = lstm_weights(2, 3, 4)
  let whole, _ = lstm(p, xs)
  let _, state = lstm(p, xs[:2])
  let rest, _ = lstm(p, xs[2:], state)
  assert close(rest, whole[2:])
  let q = gru_weights(3, 3, 4)
  let whole, last = gru(q, xs)
  let rest, _ = gru(q, xs[2:], whole[1])
  assert close(rest, whole[2:]) and last == whole[-1]
}

test "a gru's gates are reset, update and new" {
  let p = {input: [[1, 2, 3]], hidden: [[4, 5, 6]], bias: zeros(1, 3), hidden_bias: [[0, 0, 7]]}
  let _, h = gru(p, [[[0.1]]], [[0.2]])
  assert close(h, (1 - sigmoid(1.2)) * tanh(0.3 + sigmoid(0.9) * 8.2) + sigmoid(1.2) * 0.2)
}

test "momentum adds up, and a record is clipped as a whole" {
  let p, state = sgd({w: [0]}, {w: [1]}, sgd_state({w: [0]}, 0.5), 1)
  let p, _ = sgd(p, {w: [1]}, state, 1)
  assert p.w == -2.5 and close(clip_norm({a: 3, b: [4]}, 1).a, 0.6, 1e-6) and clip_norm([3, 4], 9) == [3, 4]
}

test "minimize finds the end of a curved valley, whatever the scale" {
  assert close(minimize(rosenbrock, [-1.2, 1, -1.2, 1, 0, 0]), 1, 1e-8)
  assert close(minimize(x => 1e12 * rosenbrock(x) + 1e12, [-1.2, 1]), 1, 1e-6)
  assert close(minimize(p => sum(p.a - log(p.a)) + (p.b - 3) ** 2, {a: [9, 0.01], b: 0}), {a: [1, 1], b: 3}, 1e-8)
}

test "cg solves, and its gradient is that of the solution" {
  let a = diag(1 + arange(6)) + 1
  let b = normal(1, 6, 1)
  let x = cg(v => a @ v, b, 1e-13)
  assert close(x, solve(a, b)) and close(grad(sum(x), b), solve(a, ones(6, 1))) and cg(v => v, zeros(2), 1e-9) == 0
}

test "rk4 is of fourth order" {
  let coarse = rk4(spring, {x: 1, v: 0}, linspace(0, 2, 21)).x[-1] - cos(2)
  let fine = rk4(spring, {x: 1, v: 0}, linspace(0, 2, 41)).x[-1] - cos(2)
  assert close(coarse / fine, 16, 0.1)
}

test "odeint meets its tolerance, forwards and backwards, and has a gradient" {
  let times = [0, 0.001, 3, 3, -2]
  assert close(odeint(spring, {x: 1, v: 0}, times), {x: cos(times), v: -sin(times)}, 1e-7)
  let rate: tensor[] = 0.7
  let last = odeint((t, y) => -rate * t * y, [1], times)[2, 0]
  assert close(grad(last, rate), -4.5 * last, 1e-7) and close(grad(last, times)[2], -3 * rate * last, 1e-7)
}
