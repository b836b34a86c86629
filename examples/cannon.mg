# Aims a cannon by differentiating through the simulation of its shot.
# Try another target: mgc run examples/cannon.mg distance=80 height=0

# How far away the target is, in metres.
param distance = 60.0
# How high up it is.
param height = 5.0

let ticks = 100
let dt = 3 / ticks                        # the shot flies for three seconds
let drag = 0.01

# Where a ball that is launched with this velocity ends up. With air drag there is no formula for it.
def fly(velocity: tensor[2]) -> tensor[2] {
  let position = zeros(2)
  for tick in range(ticks) {
    let velocity = velocity + dt * ([0, -9.81] - drag * norm(velocity) * velocity)
    let position = position + dt * velocity
  }
  return position
}

# Solves a @ x = b by Cramer's rule.
def solve(a: tensor[2x2], b: tensor[2]) -> tensor[2] {
  let determinant = a[0, 0] * a[1, 1] - a[0, 1] * a[1, 0]
  return [a[1, 1] * b[0] - a[0, 1] * b[1], a[0, 0] * b[1] - a[1, 0] * b[0]] / determinant
}

# Newton's method. The Jacobian says how the miss changes with the launch.
let launch = [10, 10]
for attempt in range(1, 20) {
  let miss = fly(launch) - [distance, height]
  print f"shot {attempt} misses by {norm(miss):.3f} m"
  if norm(miss) < 0.001 {
    break
  }
  let launch = launch - solve(jacobian(miss, launch), miss)
}
print "launch velocity", launch
