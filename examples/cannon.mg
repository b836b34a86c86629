# Aims a cannon by differentiating through the simulation of its shot.

let ticks = 100
let dt = 3 / ticks                        # the shot flies for three seconds
let drag = 0.01

# Where a ball that is launched with this velocity ends up. With air drag there is no formula for it.
def fly(velocity: tensor[2]) -> tensor[2] {
  let position = zeros(2)
  for tick in range(ticks) {
    let speed = sqrt(sum(velocity ** 2))
    let velocity = velocity + dt * ([0, -9.81] - drag * speed * velocity)
    let position = position + dt * velocity
  }
  return position
}

let target = [60, 5]
let launch = [10, 10]
for attempt in range(60) {
  let miss = sum((fly(launch) - target) ** 2)
  let launch = launch - 0.05 * grad(miss, launch)
}

print "launch velocity", launch
print "lands at", fly(launch)
