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

# Newton's method. The Jacobian says how the miss changes with the launch.
let launch = [10, 10]
for attempt in range(1, 20) {
  let miss = fly(launch) - [distance, height]
  print f"shot {attempt} misses by {norm(miss):.3f} m"
  if norm(miss) < 0.001 {
    break
  }
  let launch = launch - flatten(solve(jacobian(miss, launch), reshape(miss, 2, 1)))
}
print "launch velocity", launch
