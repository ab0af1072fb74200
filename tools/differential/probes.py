"""Writes the CUDA code that calls one function on arguments from a stream, and hands back its results."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import samples
from fields import Field, Integer, Real, fields_of
from inventory import Form, Function, Parameter


class Place(Enum):
    DEVICE = "device"
    HOST = "host"
    # In device code, on literal arguments.
    FOLDED = "folded"


@dataclass(frozen=True)
class Probe:
    number: int
    function: Function
    place: Place

    @property
    def name(self) -> str:
        return f"probe_{self.number}"

    @cached_property
    def parameters(self) -> tuple[tuple[Field, ...], ...]:
        return tuple(argument_fields(it) for it in self.function.parameters if not it.is_pointer)

    @cached_property
    def inputs(self) -> tuple[Field, ...]:
        return tuple(field for parameter in self.parameters for field in parameter)

    @cached_property
    def outputs(self) -> tuple[Field, ...]:
        """The result, the arguments that the function may change, and whether the result has CUDA's type."""
        types = [self.function.result, *(it.type for it in self.function.parameters if it.is_output), "bool"]
        return tuple(field for name in types for field in fields_of(name))

    def source(self) -> str:
        """One line, so that a compiler's message tells which probe it is about."""
        space = "" if self.place == Place.HOST else "__device__ __attribute__((noinline)) "
        if self.place == Place.FOLDED:
            (field,), kind = self.inputs, self.function.parameters[0].type
            assert isinstance(field, Real)
            literals = (f"{kind} a0 = from_bits<{kind}>({bits}ull);" for (bits,) in samples.constants(field))
            body = " ".join(f"{{ {literal} {call(self.function)} }}" for literal in literals)
        else:
            body = " ".join([*map(declaration, enumerate(self.function.parameters)), call(self.function)])
        return f"{space}void {self.name}(Stream& stream) {{ {body} }}"


def places_of(function: Function) -> list[Place]:
    fields = [field for it in function.parameters for field in argument_fields(it)]
    makes_integer = all(isinstance(field, Integer) for field in fields_of(function.result))
    folds = makes_integer and len(fields) == 1 and isinstance(fields[0], Real) and fields[0].width > 8
    return [Place.DEVICE, *[Place.HOST] * function.has_host_form, *[Place.FOLDED] * folds]


def argument_fields(parameter: Parameter) -> tuple[Field, ...]:
    if parameter.enumerators:
        return (Integer(max(len(parameter.enumerators) - 1, 1).bit_length()),)
    return fields_of(parameter.type)


def declaration(numbered: tuple[int, Parameter]) -> str:
    index, parameter = numbered
    if parameter.enumerators:
        # By name, since HIP may number them otherwise.
        choices = f"const {parameter.type} choices{index}[] = {{{', '.join(parameter.enumerators)}}};"
        chosen = f"choices{index}[stream.take<unsigned char>() % {len(parameter.enumerators)}]"
        return f"{choices} {parameter.type} a{index} = {chosen};"
    value = "{}" if parameter.is_pointer else f"stream.take<{parameter.type}>()"
    return f"{parameter.type} a{index} = {value};"


def call(function: Function) -> str:
    changed = "".join(f" stream.put(a{index});" for index, it in enumerate(function.parameters) if it.is_output)
    statement = f"auto&& result = {expression(function)};"
    return f"{statement} stream.put_as<{function.result}>(result);{changed} stream.put_is<{function.result}>(result);"


def argument(index: int, parameter: Parameter) -> str:
    if parameter.is_volatile:
        return f"static_cast<volatile {parameter.type}&>(a{index})"
    return f"{'&' * parameter.is_pointer}a{index}"


def expression(function: Function) -> str:
    arguments = [argument(index, parameter) for index, parameter in enumerate(function.parameters)]
    member, symbol = function.name.split()[-1], function.name.removeprefix("operator")
    match function.form:
        case Form.OPERATOR if len(arguments) == 1:
            return f"{symbol}{arguments[0]}"
        case Form.OPERATOR if symbol in ("++", "--"):
            return f"{arguments[0]}{symbol}"
        case Form.OPERATOR:
            return f" {symbol} ".join(arguments)
        case Form.CAST:
            return f"static_cast<{function.result}>({arguments[0]})"
        case Form.IMPLICIT:
            return f"implicitly<{function.result}>({arguments[0]})"
        case Form.BRACES:
            return f"{function.result}{{{', '.join(arguments)}}}"
        case Form.READ:
            return f"a0.{member}"
        case Form.WRITE:
            return f"a0.{member} = a1"
        case _:
            return f"{function.name}({', '.join(arguments)})"
