# Fits the rates of an epidemic to noisy counts of the sick, by differentiating through an adaptive ODE solver.

import "std/ode"
import "std/optim"

def flow(rates, people) {
  let infections = rates.infection * people.healthy * people.sick
  return {healthy: -infections, sick: infections - rates.recovery * people.sick}
}

def sick(rates, days) = odeint((_, people) => flow(rates, people), {healthy: 0.99, sick: 0.01}, days, 1e-6).sick

let days = linspace(0, 28, 8)
let counts = sick({infection: 0.6, recovery: 0.2}, days) + 0.003 * normal(1, 8)

# The search runs over logarithms, which keeps the rates positive.
let start = log({infection: 0.4, recovery: 0.3})
let rates = exp(minimize(guess => sum((sick(exp(guess), days) - counts) ** 2), start, 1e-6))
print f"infection {rates.infection:.3f} and recovery {rates.recovery:.3f} a day"
print f"one case causes {rates.infection / rates.recovery:.2f} more at first"
