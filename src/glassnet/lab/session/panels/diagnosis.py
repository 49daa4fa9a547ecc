"""What is wrong with the run, and a button that fixes it."""

from glassnet.errors import InputError
from glassnet.experiments.diagnosis import Finding, diagnose
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.panel import Panel, command
from glassnet.report.views.base import View


class Fault(View):
    fault: str
    title: str
    evidence: str
    remedy: str


class DiagnosisSection(View):
    faults: list[Fault]


class Diagnosis(Panel):
    name = "diagnosis"
    always_open = True
    seconds_apart = 1.0
    can_wait = True

    def __init__(self) -> None:
        self._offered: dict[str, Finding] = {}
        self._about: object = None

    def depends_on(self, bench: Bench) -> object:
        return bench.moment

    def section(self, bench: Bench) -> DiagnosisSection:
        findings = diagnose(bench.replay)
        # A click may be on its way for a finding that has only just cleared, so earlier ones are kept.
        earlier = self._offered if self._about is bench.replay else {}
        self._offered, self._about = earlier | {found.fault: found for found in findings}, bench.replay
        faults = [
            Fault(fault=f.fault, title=f.title, evidence=f.evidence, remedy=f.remedy.label) for f in findings
        ]
        return DiagnosisSection(faults=faults)

    @command
    def remedy(self, bench: Bench, fault: str) -> None:
        """Pin the faulty run for comparison, and play the remedied one."""
        if fault not in self._offered or self._about is not bench.replay:
            raise InputError("That remedy was for an earlier run.")
        faulty = bench.bookmark()
        bench.start(self._offered[fault].remedy.experiment)
        bench.pin(faulty, automatic=True)
        bench.playing = bench.goal is None
        bench.pace.restart()
