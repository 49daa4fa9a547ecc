"""What is trained. Every library starts from the same weights and takes the same batches, with Adam."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Workload:
    """`layers` are widths of dense layers, or "c8" for 8 filters of 3 × 3 and "p" for a 2 × 2 max pool."""

    name: str
    inputs: tuple[int, ...]
    layers: tuple[int | str, ...]
    activation: str
    rows: int
    batch: int
    steps: int
    restarts: int = 1
    rate: float = 0.001
    target: float | None = None  # the fastest peer's time over ours

    @property
    def epochs(self):
        return self.steps * self.batch // self.rows

    @property
    def is_pictures(self):
        return len(self.inputs) > 1

    def data(self):
        """A smooth target with noise, so that all runs settle near one loss. Pictures get class labels."""
        random = np.random.default_rng(0)
        X = random.standard_normal((self.rows, *self.inputs), np.float32)
        if self.is_pictures:
            labels = random.integers(self.layers[-1], size=self.rows)
            patterns = random.standard_normal((self.layers[-1], *self.inputs), np.float32)
            return X + patterns[labels] * np.float32(0.5), labels
        mixing = random.standard_normal((self.inputs[0], self.layers[-1])) / np.sqrt(self.inputs[0])
        y = np.sin(X @ mixing) + 0.3 * random.standard_normal((self.rows, self.layers[-1]))
        return X, y.astype(np.float32)

    def networks(self):
        import glassnet as gn

        layers = []
        for layer in self.layers[:-1]:
            if layer == "p":
                layers.append(gn.MaxPool())
            elif isinstance(layer, str):
                layers.append(gn.Conv(int(layer[1:]), padding="same", activation=self.activation))
            else:
                layers += [gn.Flatten(), gn.Dense(layer, self.activation)][not self.is_pictures :]
        layers += [gn.Flatten(), gn.Dense(self.layers[-1])][not self.is_pictures :]
        output = "softmax" if self.is_pictures else "linear"
        return [gn.network(self.inputs, layers, output=output, seed=seed) for seed in range(self.restarts)]

    def options(self):
        return {"learning_rate": self.rate, "batch_size": self.batch, "epochs": self.epochs}

    def handout(self):
        """Each restart's starting (weights, biases) by layer, and each step's rows. Neither is timed."""
        import glassnet as gn

        networks = self.networks()
        starts = [
            [(w.copy(), b.copy()) for w, b in zip(net.weights, net.biases, strict=True) if w.size]
            for net in networks
        ]
        run, batches = gn.Run(networks[0], *self.data(), gn.Training(**self.options()), endless=True), []
        for _ in range(self.steps):
            batches.append(run.next_rows())
            run.advance()
        return starts, np.array(batches)

    def flops(self):
        """Of dense layers' products: forward, weight gradients, and blame for all but the first."""
        sizes = np.array([*self.inputs, *self.layers])
        products = sizes[:-1] * sizes[1:]
        return 2.0 * (3 * products.sum() - products[0]) * self.batch * self.steps * self.restarts


SEVEN = [
    Workload("restarts", (2,), (3, 2, 1), "relu", 22, 22, 2500, restarts=60, rate=0.01, target=8),
    Workload("playground", (2,), (8, 8, 1), "tanh", 250, 10, 5000, rate=0.01, target=12),
    Workload("spiral", (2,), (16, 16, 1), "tanh", 400, 400, 2000, target=4),
    Workload("digits", (64,), (32, 10), "relu", 1792, 32, 2800, target=3),
    Workload("table-64", (30,), (64, 64, 1), "relu", 5120, 128, 800, target=1.5),
    Workload("table-128", (40,), (128, 128, 1), "relu", 20480, 256, 400, target=1.2),
    Workload("wide", (784,), (256, 10), "relu", 10240, 128, 200, target=1.2),
]

CONVNETS = [
    Workload("8×8", (8, 8, 1), ("c16", "c32", "p", 10), "relu", 1792, 32, 280, target=2),
    Workload("8×8 thin", (8, 8, 1), ("c8", "p", 10), "relu", 1792, 32, 560, target=2),
    Workload("28×28", (28, 28, 1), ("c8", "p", "c16", "p", 10), "relu", 2048, 64, 96, target=2),
    Workload("28×28 full", (28, 28, 1), ("c16", "p", "c32", "p", 64, 10), "relu", 2048, 32, 128, target=2),
]


def neighbours():
    """Odd widths, other depths, and batches from 1 to 1,000."""
    shapes = [
        (3, 5, 1),
        (7, 19, 11, 3),
        (13, 33, 33, 33, 33, 1),
        (51, 100, 7),
        (201, 131, 67, 2),
        (333, 517, 5),
        (50, 2048, 2048, 3),
    ]
    for inputs, *layers in shapes:
        weights = sum(a * b for a, b in zip([inputs, *layers], layers, strict=False))
        for batch in (1, 3, 17, 100, 1000):
            per_epoch = max(2, min(500, 2000 // batch, 10**8 // weights))
            epochs = int(np.clip(1e9 / ((weights + 500) * (batch + 16) * per_epoch), 1, 20))
            name = f"{'-'.join(map(str, [inputs, *layers]))} × {batch}"
            yield Workload(
                name, (inputs,), tuple(layers), "relu", per_epoch * batch, batch, per_epoch * epochs
            )
