"""Pairs a probe's arguments with CUDA's results, and says how other results differ from those."""

from dataclasses import dataclass

import documented
import samples
from fields import Field, Real, Row, pack, unpack
from probes import Place, Probe
from programs import Job

# The model's answer outside a function's domain. The last field, a bool, never has this value.
UNDEFINED = 0xFF


@dataclass(frozen=True)
class Expectation:
    probe: Probe
    rows: list[Row]
    results: bytes
    tolerance: int = 0

    def difference(self, results: bytes) -> str | None:
        """An example, and how many rows differ."""
        if results == self.results:
            return None
        fields, size = self.probe.outputs, output_size(self.probe)
        wrong = []
        for index, row in enumerate(self.rows):
            got, wanted = (data[index * size : (index + 1) * size] for data in (results, self.results))
            if got == wanted or wanted[-1] == UNDEFINED:
                continue
            if got[-1] == 0:
                return f"its result is no {self.probe.function.result}"
            if not all(map(self.is_close, fields, unpack(fields, got), unpack(fields, wanted))):
                wrong.append((row, got, wanted))
        if not wrong:
            return None
        row, got, wanted = wrong[0]
        ours, theirs = (shown(fields[:-1], unpack(fields, data)) for data in (got, wanted))
        return f"({shown(self.probe.inputs, row)}) gives {ours}, not {theirs} ({len(wrong)} of {len(self.rows)} rows)"

    def is_close(self, field: Field, got: int, wanted: int) -> bool:
        """One NaN is as good as another."""
        if isinstance(field, Real) and (field.is_nan(got) or field.is_nan(wanted)):
            return field.is_nan(got) and field.is_nan(wanted)
        # C leaves the sign of a zero from fmin and fmax open, and the host forms are those.
        if isinstance(field, Real) and self.probe.function.name in ("min", "max"):
            return field.decode(got) == field.decode(wanted)
        return abs(got - wanted) <= self.tolerance


def shown(fields: tuple[Field, ...], row: Row) -> str:
    return ", ".join(str(field.decode(bits)) for field, bits in zip(fields, row))


def output_size(probe: Probe) -> int:
    return sum(field.size for field in probe.outputs)


def rows_of(probe: Probe, seed: int) -> list[Row]:
    if probe.place == Place.FOLDED:
        assert isinstance(probe.inputs[0], Real)
        return samples.constants(probe.inputs[0])
    return samples.rows(probe.parameters, seed, probe.function.has_host_form)


def job_of(probe: Probe, seed: int) -> Job:
    count = len(rows_of(probe, seed))
    if probe.place == Place.FOLDED:
        return Job(probe, 1, b"", count * output_size(probe))
    arguments = samples.packed(probe.parameters, seed, probe.function.has_host_form)
    return Job(probe, count, arguments, count * output_size(probe))


def reference_job(probe: Probe, seed: int) -> Job:
    """Runs NVIDIA's host form on a probe's arguments."""
    job, rows = job_of(probe, seed), rows_of(probe, seed)
    arguments = job.arguments or b"".join(pack(probe.inputs, row) for row in rows)
    return Job(Probe(probe.number, probe.function, Place.HOST), len(rows), arguments, job.output_size)


def from_documents(probe: Probe, seed: int) -> Expectation:
    model, rows = documented.model_of(probe.function.name), rows_of(probe, seed)
    assert model
    undefined = bytes([UNDEFINED]) * output_size(probe)
    results = (model.result(probe.function.name, probe.inputs, row, probe.outputs[:-1]) for row in rows)
    packed = b"".join(pack(probe.outputs, (*result, True)) if result else undefined for result in results)
    return Expectation(probe, rows, packed, model.tolerance)
