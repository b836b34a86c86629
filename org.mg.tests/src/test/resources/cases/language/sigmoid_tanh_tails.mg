# Both slopes are even functions. The factors lift them above the tolerance.
let z = [-45, 45]
print grad(sum(sigmoid(z)), z) * 1e20
let u = [-24, 24]
print grad(sum(tanh(u)), u) * 1e20
let v = [-25, 25]
print grad(sum(log(sigmoid(v))), v)[1] * 1e11
