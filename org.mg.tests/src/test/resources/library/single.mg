precision f32

type Affine = {w: tensor[m x n], b: tensor[]}

def third(a: tensor[n]) = a / 3

def stretched(p: Affine, by: tensor[]) = p * by
