# Conway's Game of Life on a board whose edges wrap around. In four steps a glider moves one cell along a diagonal.

# Each row, plus the rows above and below it.
def with_adjacent_rows(board: tensor[r x c]) -> tensor[r x c] {
  return board + concat(board[-1:], board[:-1], 0) + concat(board[1:], board[:1], 0)
}

def step(board: tensor[r x c]) -> tensor[r x c] {
  let neighbours = transpose(with_adjacent_rows(transpose(with_adjacent_rows(board)))) - board
  return neighbours == 3 or (neighbours == 2 and board)
}

let board = [[0, 1, 0, 0, 0, 0],
             [0, 0, 1, 0, 0, 0],
             [1, 1, 1, 0, 0, 0],
             [0, 0, 0, 0, 0, 0],
             [0, 0, 0, 0, 0, 0]]

for generation in range(4) {
  let board = step(board)
}
print "after four generations", board
