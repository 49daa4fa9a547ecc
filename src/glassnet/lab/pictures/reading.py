"""Draw a picture or choose one, and see it pass through the network."""

from glassnet.engine import Conv
from glassnet.experiments.redesign import with_convolutions, with_layers
from glassnet.experiments.restarts import restarted
from glassnet.experiments.rows import Rows, spread
from glassnet.lab.pictures.album import has_pictures, pictures_of, scored_rows
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.opening import starter
from glassnet.lab.session.panel import Panel, command
from glassnet.report.pictures.galleries import GalleryView, feature_maps, mistakes_gallery, weights_gallery
from glassnet.report.pictures.reading import ReadingView, reading_view
from glassnet.report.pictures.sketch import Hand, Picture, Strokes
from glassnet.report.views.base import View

EXAMPLES = 300


class ReadingSection(View):
    drawn: bool
    row: int
    trained: bool
    convolutional: bool
    reading: ReadingView
    maps: list[GalleryView]
    weights: GalleryView
    mistakes: GalleryView


class Reading(Panel):
    name = "reading"
    seconds_apart = 0.1

    def __init__(self) -> None:
        self._sketch: Picture | None = None
        self._sketched_over: object = None  # choosing another row puts the sketch away
        self._examples: tuple[Rows, Hand, Picture] | None = None
        self._learned: tuple[object, GalleryView, GalleryView] | None = None

    def applies(self, bench: Bench) -> bool:
        return has_pictures(bench.rows)

    def section(self, bench: Bench) -> ReadingSection:
        rows, replay = bench.rows, bench.replay
        network = replay.run.network
        if self._sketched_over != (rows.picture_shape, bench.row):
            self._sketch = None
        picture = pictures_of(rows, [bench.row])[0] if self._sketch is None else self._sketch
        moment = bench.moment
        if self._learned is None or self._learned[0] != moment:  # these two do not change with each stroke
            scored = scored_rows(rows, network)
            mistakes = mistakes_gallery(
                network, pictures_of(rows, scored), rows.y[scored], rows.classes, scored
            )
            self._learned = moment, weights_gallery(network, picture.shape), mistakes
        return ReadingSection(
            drawn=self._sketch is not None,
            row=bench.row,
            trained=replay.step > 0 or replay.experiment.design.given,
            convolutional=any(isinstance(layer, Conv) for layer in network.layers),
            reading=reading_view(network, picture, rows.classes, self._style(rows)[1]),
            maps=feature_maps(network, picture),
            weights=self._learned[1],
            mistakes=self._learned[2],
        )

    @command
    def draw(self, bench: Bench, strokes: Strokes) -> None:
        drawing = strokes and self.applies(bench)
        self._sketch = self._style(bench.rows)[0].draw(strokes) if drawing else None
        self._sketched_over = bench.rows.picture_shape, bench.row

    @command
    def design(self, bench: Bench, convolutional: bool) -> None:
        """Start a good network of either kind, and train it."""
        fresh = restarted(bench.experiment)
        if convolutional and self.applies(bench):
            bench.start(with_convolutions(fresh, bench.rows.picture_shape or ()))
        else:
            bench.start(with_layers(fresh, list(starter(bench.replay.source)[0].layers)))
        bench.playing = True
        bench.pace.restart()

    def _style(self, rows: Rows) -> tuple[Hand, Picture]:
        """How the studied pictures are written, and their average."""
        if self._examples is None or self._examples[0] is not rows:
            examples = pictures_of(rows, spread(rows.studied, EXAMPLES))
            self._examples = rows, Hand.like(examples), examples.mean(axis=0)
        return self._examples[1:]
