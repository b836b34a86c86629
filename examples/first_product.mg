# What does each basket cost in each shop? One matrix product answers all six questions.

# A row for each basket: apples, bread, cheese.
let baskets = [[6, 1, 0],
               [2, 2, 1],
               [0, 3, 2]]

# A row for each shop, with its prices for the same three things.
let prices = [[0.40, 2.50, 6.00],
              [0.55, 2.10, 5.50]]

# Take the transpose away, and the compiler shows both shapes and what would fit.
let bills = baskets @ transpose(prices)

print "bills, a row for each basket", bills
print "cheapest shop for each", argmin(bills, 1)[:, 0]
