# Estimates pi by throwing darts at a square. The darts fuse into the sum, so they never reach memory.

def estimate(darts) {
  let across = uniform(1, darts)
  let up = uniform(2, darts)
  return 4 * mean(across ** 2 + up ** 2 < 1)
}

print "100 darts", estimate(100)
print "10,000 darts", estimate(10000)
print "1,000,000 darts", estimate(1000000)
