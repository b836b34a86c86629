def matmul(a: tensor[?x?], b: tensor[?x?]) = -(a @ b)
def scale(t: tensor[a x b x c], by: tensor[]) = t * by

# Names that mean something else in C or C++.
def main() = [[1]]
def std() = [[2]]
def Matrix() = [[3]]
def assert() = [[4]]
def errno() = [[5]]
def θ() = [[6]]
def 𝑓(𝑥: tensor[𝑚 x 𝑚]) = 𝑥
def u03b8() = [[7]]
def BUFSIZ() = [[8]]
def mg() = [[9]]
def __attribute__() = [[10]]
