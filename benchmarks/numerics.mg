# What numerics.py times.

def solution(a: tensor[n x n], b: tensor[n x k]) = solve(a, b)

def solutions(a: tensor[count x n x n], b: tensor[count x n x k]) = solve(a, b)

def cholesky_factor(a: tensor[n x n]) = cholesky(a)

def qr_factors(a: tensor[m x n]) = qr(a)

def eigenpairs(a: tensor[n x n]) = eigh(a)

def singular_triples(a: tensor[m x n]) = svd(a)

def sorted(a: tensor[n]) = sort(a)

def order(a: tensor[n]) = argsort(a)

def spectra(re: tensor[rows x n], im: tensor[rows x n]) = fft(re, im)
