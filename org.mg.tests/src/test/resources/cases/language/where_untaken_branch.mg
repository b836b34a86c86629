# Each element is smooth where it is evaluated, so the derivative is finite.
let level = [-9, 0.25, 16]
print grad(sum(where(level > 0, sqrt(level), 3 * level)), level)
