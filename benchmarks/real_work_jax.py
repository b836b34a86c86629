"""The work of real_work.mg in JAX. A model is its loss, and takes its weights first."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any

jax = importlib.import_module("jax")
jnp = jax.numpy
Weights = dict[str, Any]


def mlp(p: Weights, x: Any, labels: Any) -> Any:
    scores = jax.nn.log_softmax(jax.nn.relu(x @ p["hidden"] + p["bias"]) @ p["output"])
    return -jnp.take_along_axis(scores, labels[:, None], 1).mean()


def cnn(p: Weights, images: Any) -> Any:
    def conv(x: Any, filters: Any) -> Any:
        return jax.lax.conv_general_dilated(x, filters, (1, 1), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))

    return jnp.square(conv(jax.nn.relu(conv(images, p["first"])), p["second"])).mean()


def rms_norm(x: Any) -> Any:
    return x * jax.lax.rsqrt(jnp.square(x).mean(-1, keepdims=True) + 1e-6)


def transformer(p: Weights, x: Any) -> Any:
    queries, keys, values = jnp.einsum("btd,cdhk->cbhtk", rms_norm(x), p["qkv"])
    scores = queries @ keys.mT / keys.shape[-1] ** 0.5
    attended = jax.nn.softmax(scores, where=jnp.tri(x.shape[1], dtype=bool)) @ values
    x += jnp.einsum("bhtk,hkd->btd", attended, p["merge"])
    return jnp.square(x + jax.nn.silu(rms_norm(x) @ p["widen"]) @ p["narrow"]).mean()


def rnn(p: Weights, xs: Any) -> Any:
    def advance(state: Any, x: Any) -> tuple[Any, None]:
        return jnp.tanh(x @ p["input"] + state @ p["hidden"] / 4), None

    last, _ = jax.lax.scan(advance, jnp.zeros((xs.shape[1], len(p["hidden"]))), xs)
    return jnp.square(last).sum()


def embedding(p: Weights, words: Any) -> Any:
    return jnp.tanh(p["vectors"][words].sum(1)).sum()


def heat(plate: Any) -> Any:
    def relax(_: Any, u: Any) -> Any:
        return u.at[1:-1, 1:-1].set((u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]) / 4)

    return jax.lax.fori_loop(0, 50, relax, plate)


def nbody(places: Any) -> Any:
    apart = places - places[:, None]
    square = jnp.square(apart).sum(2, keepdims=True) + 0.01
    return (apart / (square * jnp.sqrt(square))).sum(1)


def kmeans(points: Any, centres: Any) -> Any:
    nearest = jnp.argmin(jnp.square(centres).sum(1) - 2 * points @ centres.T, 1)
    totals = jax.ops.segment_sum(points, nearest, len(centres))
    return totals / (jnp.bincount(nearest, length=len(centres)) + 1)[:, None]


def ode(p: Weights, start: Any, times: Any) -> Any:
    def slope(y: Any) -> Any:
        return jnp.stack([y[1], -jnp.sin(y[0]) - p["damping"] ** 2 * y[1]])

    def advance(y: Any, h: Any) -> tuple[Any, None]:
        k1 = slope(y)
        k2 = slope(y + h / 2 * k1)
        k3 = slope(y + h / 2 * k2)
        return y + h / 6 * (k1 + 2 * k2 + 2 * k3 + slope(y + h * k3)), None

    last, _ = jax.lax.scan(advance, start, jnp.diff(times))
    return jnp.square(last).sum()


def use_precision(name: str) -> None:
    jax.config.update("jax_enable_x64", name == "f64")


def step(work: Callable[..., Any], weights: Weights, data: Sequence[Any]) -> Callable[[], Any]:
    """The gradient by the weights, or without any the work itself."""
    compiled = jax.jit(jax.grad(work) if weights else work)
    arguments = jax.device_put([weights, *data] if weights else data)
    return lambda: jax.block_until_ready(compiled(*arguments))


def checksums(name: str, precision: str, weights: Weights, data: Sequence[Any]) -> dict[str, Callable[[], float]]:
    """A step that gives the sum of its result's squares, named with its device. Products keep all their digits."""
    use_precision(precision)
    jax.config.update("jax_default_matmul_precision", "highest")
    work = jax.grad(globals()[name]) if weights else globals()[name]
    compiled = jax.jit(lambda *given: sum(jnp.square(leaf).sum() for leaf in jax.tree.leaves(work(*given))))
    arguments = jax.device_put([weights, *data] if weights else data)
    return {f"jax/{jax.default_backend()}": lambda: float(compiled(*arguments))}


def train(loss: Callable[..., Any], weights: Weights, data: Sequence[Any], steps: int, rate: float) -> float:
    """The loss after so many steps of Adam."""

    def advance(p: Weights, mean: Weights, square: Weights, count: Any, batch: Sequence[Any]) -> Any:
        value, slope = jax.value_and_grad(loss)(p, *batch)
        mean = {name: 0.9 * mean[name] + 0.1 * slope[name] for name in p}
        square = {name: 0.999 * square[name] + 0.001 * slope[name] ** 2 for name in p}
        spread = {name: jnp.sqrt(square[name] / (1 - 0.999**count)) + 1e-8 for name in p}
        return value, (
            {name: p[name] - rate / (1 - 0.9**count) * mean[name] / spread[name] for name in p},
            mean,
            square,
        )

    compiled, zeros = jax.jit(advance), jax.tree.map(jnp.zeros_like, weights)
    state, held = (jax.device_put(weights), zeros, zeros), jax.device_put(data)
    for count in range(1, steps + 2):
        value, state = compiled(*state, count, held)
    return float(value)
