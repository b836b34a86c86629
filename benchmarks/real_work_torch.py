"""The work of real_work.mg in PyTorch. A model is its loss, and takes its weights first."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any

torch = importlib.import_module("torch")
F = torch.nn.functional
Weights = dict[str, Any]


def mlp(p: Weights, x: Any, labels: Any) -> Any:
    return F.cross_entropy(torch.addmm(p["bias"], x, p["hidden"]).relu() @ p["output"], labels)


def cnn(p: Weights, images: Any) -> Any:
    """The permuted views are PyTorch's channels-last format, its fastest on a CPU."""
    features = F.conv2d(images.permute(0, 3, 1, 2), p["first"].permute(3, 2, 0, 1)).relu()
    return F.conv2d(features, p["second"].permute(3, 2, 0, 1)).square().mean()


def rms_norm(x: Any) -> Any:
    return F.rms_norm(x, x.shape[-1:], eps=1e-6)


def transformer(p: Weights, x: Any) -> Any:
    attended = F.scaled_dot_product_attention(*torch.einsum("btd,cdhk->cbhtk", rms_norm(x), p["qkv"]), is_causal=True)
    x = x + torch.einsum("bhtk,hkd->btd", attended, p["merge"])
    return (x + F.silu(rms_norm(x) @ p["widen"]) @ p["narrow"]).square().mean()


def rnn(p: Weights, xs: Any) -> Any:
    state = xs.new_zeros(xs.shape[1], len(p["hidden"]))
    for x in xs:
        state = torch.addmm(x @ p["input"], state, p["hidden"], alpha=1 / 4).tanh()
    return state.square().sum()


def embedding(p: Weights, words: Any) -> Any:
    return F.embedding(words, p["vectors"]).sum(1).tanh().sum()


def heat(plate: Any) -> Any:
    u = plate.clone()
    for _ in range(50):
        u[1:-1, 1:-1] = (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]) / 4
    return u


def nbody(places: Any) -> Any:
    apart = places - places[:, None]
    square = apart.square().sum(2, keepdim=True) + 0.01
    return (apart / (square * square.sqrt())).sum(1)


def kmeans(points: Any, centres: Any) -> Any:
    nearest = torch.addmm(centres.square().sum(1), points, centres.T, alpha=-2).argmin(1)
    totals = torch.zeros_like(centres).index_add_(0, nearest, points)
    return totals / (nearest.bincount(minlength=len(centres)) + 1)[:, None]


def ode(p: Weights, start: Any, times: Any) -> Any:
    def slope(y: Any) -> Any:
        return torch.stack([y[1], -y[0].sin() - p["damping"] ** 2 * y[1]])

    y = start
    for h in times.diff():
        k1 = slope(y)
        k2 = slope(y + h / 2 * k1)
        k3 = slope(y + h / 2 * k2)
        y = y + h / 6 * (k1 + 2 * k2 + 2 * k3 + slope(y + h * k3))
    return y.square().sum()


# torch.compile unrolls a Python loop, which takes it many minutes for these.
LONG_LOOPS = (rnn, ode)


def tensors(weights: Weights, data: Sequence[Any], device: str = "cpu") -> tuple[Weights, list[Any]]:
    p = {name: torch.tensor(a, requires_grad=True, device=device) for name, a in weights.items()}
    return p, [torch.tensor(a, device=device) for a in data]


def step(work: Callable[..., Any], weights: Weights, data: Sequence[Any], device: str = "cpu") -> Callable[[], Any]:
    """The gradient by the weights, or without any the work itself."""
    p, held = tensors(weights, data, device)
    if not p:
        return lambda: work(*held)
    return lambda: dict(zip(p, torch.autograd.grad(work(p, *held), [*p.values()]), strict=True))


def checksums(name: str, _precision: str, weights: Weights, data: Sequence[Any]) -> dict[str, Callable[[], float]]:
    """Steps that give the sum of their result's squares, named with their device. Products keep all their digits."""
    torch.backends.cudnn.allow_tf32 = False
    device, work = "cuda" if torch.cuda.is_available() else "cpu", globals()[name]

    def summed(function: Callable[..., Any]) -> Callable[[], float]:
        call = step(function, weights, data, device)
        return lambda: float(sum(part.square().sum() for part in (call().values() if weights else [call()])))

    found = {f"torch/{device}": summed(work)}
    return found if work in LONG_LOOPS else found | {f"compiled/{device}": summed(torch.compile(work))}


def train(loss: Callable[..., Any], weights: Weights, data: Sequence[Any], steps: int, rate: float) -> float:
    """The loss after so many steps of Adam."""
    p, held = tensors(weights, data)
    adam = torch.optim.Adam(p.values(), rate, fused=True)
    for _ in range(steps):
        adam.zero_grad()
        loss(p, *held).backward()
        adam.step()
    return float(loss(p, *held).detach())
