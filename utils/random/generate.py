"""Makes random, self-contained CUDA programs whose every result is defined.

A program is a function from a thread's index to a checksum, in the manner of
Csmith. Expressions have no side effects, and support.h makes each operator safe
for all operands. Warp operations name their lanes: where control flow diverges,
the program first asks which lanes go each way.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

INTEGERS = ["s8", "u8", "s16", "u16", "s32", "u32", "s64", "u64", "s128", "u128"]
WEIGHTS = [2, 2, 2, 2, 6, 6, 3, 3, 1, 1]
BINARY = [
    *["add", "sub", "mul", "bitXor"] * 2,
    *["quotient", "modulo", "shiftLeft", "shiftRight", "rotate", "least", "most"],
    *["bitAnd", "bitOr", "viaFloat", "viaDouble"],
]
UNARY = ["negate", "complement", "ones", "leadingZeros", "swapBytes"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
REDUCTIONS = ["add", "min", "max", "and", "or", "xor"]


@dataclass(frozen=True)
class Integer:
    name: str
    bit_field: int = 0


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int


@dataclass(frozen=True)
class Record:
    """A structure, or a union whose members all have the same size."""

    name: str
    members: tuple["Type", ...]
    is_union: bool = False


Type = Integer | Array | Record


@dataclass(frozen=True)
class Place:
    """An lvalue."""

    text: str
    type: Type
    in_union: bool = False


@dataclass(frozen=True)
class Function:
    name: str
    result: Integer | Record
    by_value: tuple[Integer | Record, ...]
    by_pointer: tuple[Integer | Record, ...]
    uses_warp: bool


@dataclass(frozen=True)
class Context:
    """What a statement may use."""

    # The variable that holds the lanes here, where they are known.
    mask: str | None
    places: list[Place] = field(default_factory=list)
    counters: tuple[str, ...] = ()
    # Statements that leave early, which no later warp operation is waiting for.
    exits: tuple[str, ...] = ()
    depth: int = 0

    def nested(self, mask: str | None) -> "Context":
        exits = () if mask else self.exits
        return replace(self, mask=mask, places=[*self.places], exits=exits, depth=self.depth + 1)


def declare(kind: Type, name: str) -> str:
    if isinstance(kind, Array):
        return declare(kind.element, f"{name}[{kind.length}]")
    if isinstance(kind, Integer) and kind.bit_field:
        return f"{kind.name} {name} : {kind.bit_field}"
    return f"{kind.name} {name}"


def leaves(place: Place) -> Iterator[str]:
    """The integers that together hold the value of a place."""
    kind = place.type
    if isinstance(kind, Integer):
        yield place.text
    elif isinstance(kind, Array):
        for i in range(kind.length):
            yield from leaves(Place(f"{place.text}[{i}]", kind.element))
    else:
        for i, member in enumerate(kind.members[: 1 if kind.is_union else None]):
            yield from leaves(Place(f"{place.text}.m{i}", member))


def width(kind: Integer) -> int:
    return int(kind.name[1:])


class Generator:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.records: list[Record] = []
        self.functions: list[Function] = []
        self.lines: list[str] = []
        self.names = 0
        self.budget = 0

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    # Types

    def integer(self) -> Integer:
        return Integer(self.random.choices(INTEGERS, WEIGHTS)[0])

    def value_type(self) -> Integer | Record:
        if self.records and self.chance(35):
            return self.random.choice(self.records)
        return self.integer()

    def member(self) -> Type:
        kind = self.integer()
        if self.chance(30) and width(kind) <= 64:
            return Integer(kind.name, self.random.randint(1, width(kind)))
        if self.chance(25):
            return Array(kind, self.random.randint(1, 4))
        small = [r for r in self.records if len([*leaves(Place("", r))]) <= 6]
        return self.random.choice(small) if small and self.chance(20) else kind

    def define_record(self) -> None:
        is_union = self.chance(30)
        members: list[Type]
        if is_union:
            bits = self.random.choice([32, 64, 128])
            parts = [Integer(n) for n in INTEGERS if bits // 8 <= int(n[1:]) <= bits]
            members = [Array(p, bits // width(p)) for p in self.random.sample(parts, 3)]
        else:
            members = [self.member() for _ in range(self.random.randint(1, 5))]
        record = Record(self.fresh("T"), tuple(members), is_union)
        body = " ".join(f"{declare(m, f'm{i}')};" for i, m in enumerate(members))
        self.lines.append(f"{'union' if is_union else 'struct'} {record.name} {{ {body} }};")
        self.records.append(record)

    # Expressions

    def constant(self) -> str:
        bits = self.random.choice([2, 3, 5, 7, 8, 15, 16, 31, 32, 63, 64])
        if self.chance(30):
            value = (1 << bits) - self.random.randint(0, 1)
        else:
            value = self.random.getrandbits(bits)
        return f"{'-' if self.chance(20) else ''}{value % 2**64:#x}ull"

    def step(self, place: Place, context: Context, depth: int) -> Place:
        """A random member or element of an aggregate."""
        kind = place.type
        if isinstance(kind, Array):
            index = str(self.random.randrange(kind.length))
            if depth and self.chance(50):
                index = f"u32({self.expression(context, depth - 1)}) % {kind.length}"
            return Place(f"{place.text}[{index}]", kind.element, place.in_union)
        assert isinstance(kind, Record)
        i = self.random.randrange(len(kind.members))
        in_union = place.in_union or kind.is_union
        return Place(f"{place.text}.m{i}", kind.members[i], in_union)

    def scalar(self, context: Context, depth: int = 1) -> Place:
        place = self.random.choice(context.places)
        while not isinstance(place.type, Integer):
            place = self.step(place, context, depth)
        return place

    def place_of(self, kind: Type, context: Context) -> Place | None:
        """Something of this type whose address may be taken."""
        for _ in range(12):
            place = self.random.choice(context.places)
            while place.type != kind and not isinstance(place.type, Integer):
                place = self.step(place, context, 1)
            if place.type == kind and not place.in_union:
                return place
        return None

    def condition(self, context: Context, depth: int = 1) -> str:
        if depth and self.chance(25):
            left, right = (self.condition(context, depth - 1) for _ in range(2))
            return f"({left} {self.random.choice(['&&', '||'])} {right})"
        if self.chance(35):
            bit = self.random.randrange(6)
            return f"(u32({self.expression(context, depth)}) + thread >> {bit} & 1)"
        kind = self.integer().name
        left, right = (self.expression(context, depth) for _ in range(2))
        return f"({kind}({left}) {self.random.choice(COMPARISONS)} {kind}({right}))"

    def expression(self, context: Context, depth: int = 2) -> str:
        if not depth or self.chance(15):
            if self.chance(18) or not context.places:
                return self.constant()
            if self.chance(20):
                return self.random.choice(["thread", *context.counters])
            return self.scalar(context, depth).text
        kind = self.integer().name
        left = self.expression(context, depth - 1)
        if self.chance(12):
            return f"{self.random.choice(UNARY)}<{kind}>({left})"
        right = self.expression(context, depth - 1)
        if self.chance(12):
            condition = self.condition(context, depth - 1)
            return f"({condition} ? {kind}({left}) : {kind}({right}))"
        return f"{self.random.choice(BINARY)}<{kind}>({left}, {right})"

    def initializer(self, kind: Type, context: Context) -> str:
        if isinstance(kind, Integer):
            return f"{kind.name}({self.expression(context, 1)})"
        if isinstance(kind, Array):
            parts = [kind.element] * kind.length
        else:
            parts = list(kind.members[: 1 if kind.is_union else None])
        return "{" + ", ".join(self.initializer(p, context) for p in parts) + "}"

    def value(self, kind: Integer | Record, context: Context) -> str:
        if isinstance(kind, Integer):
            return self.expression(context)
        place = self.place_of(kind, context)
        return place.text if place else kind.name + self.initializer(kind, context)

    # Statements

    def define(self, kind: Type, text: str, context: Context) -> Place:
        place = Place(self.fresh("v"), kind)
        self.lines.append(f"{declare(kind, place.text)} = {text};")
        context.places.append(place)
        return place

    def variable(self, context: Context) -> None:
        kind: Type = self.value_type()
        if isinstance(kind, Integer) and self.chance(25):
            kind = Array(kind, self.random.randint(2, 6))
        self.define(kind, self.initializer(kind, context), context)

    def assignment(self, context: Context) -> None:
        operator = self.random.choice(["=", "=", "^=", "^=", "|="])
        target = self.scalar(context).text
        self.lines.append(f"{target} {operator} {self.expression(context, 3)};")

    def copy(self, context: Context) -> None:
        """Assigns a whole value, through a pointer that is chosen at run time."""
        kind = self.value_type()
        first, second = self.place_of(kind, context), self.place_of(kind, context)
        if first and second:
            self.lines.append(
                f"*({self.condition(context)} ? &{first.text} : &{second.text}) = "
                f"{self.value(kind, context)};"
            )

    def observe(self, place: Place) -> None:
        self.lines.append(" ".join(f"mix(sum, {leaf});" for leaf in leaves(place)))

    def call(self, context: Context) -> None:
        callable_here = [f for f in self.functions if context.mask or not f.uses_warp]
        if not callable_here:
            return
        function = self.random.choice(callable_here)
        arguments = ["thread", context.mask or "0", "sum"]
        arguments += [self.value(kind, context) for kind in function.by_value]
        for kind in function.by_pointer:
            place = self.place_of(kind, context)
            place = place or self.define(kind, self.initializer(kind, context), context)
            arguments.append(f"&{place.text}")
        callee = function.name
        if not function.uses_warp and self.chance(20):
            callee = f"({self.condition(context)} ? {callee} : {callee}Twice)"
        text = f"{callee}({', '.join(arguments)})"
        self.observe(self.define(function.result, text, context))

    def collective(self, context: Context) -> None:
        mask = context.mask
        if not mask:
            return
        value, other = self.expression(context), self.expression(context, 1)
        word = self.random.choice(["u32", "s32", "u64"])
        segment = self.random.choice([32, 32, 16, 8, 2])
        distance = self.random.randrange(segment)
        text = self.random.choice(
            [
                f"fromMember({mask}, {word}({value}), {other})",
                f"fromBelow({mask}, {word}({value}), {distance}, {segment})",
                f"fromAbove({mask}, {word}({value}), {distance}, {segment})",
                f"fromPartner({mask}, {word}({value}), {distance})",
                f"__ballot_sync({mask}, {self.condition(context)})",
                f"!!__any_sync({mask}, {self.condition(context)})",
                f"!!__all_sync({mask}, {self.condition(context)})",
                f"__match_any_sync({mask}, {word}({value} & 3))",
                f"__reduce_{self.random.choice(REDUCTIONS)}_sync({mask}, u32({value}))",
            ]
        )
        self.observe(self.define(Integer("u64"), text, context))

    def split(self, context: Context, question: str) -> str | None:
        """Perhaps asks which lanes go the same way, and returns their mask."""
        if not context.mask or self.chance(25):
            return None
        mask = self.fresh("mask")
        self.lines.append(f"u32 {mask} = {question};")
        return mask

    def branch(self, context: Context) -> None:
        taken = self.fresh("taken")
        self.lines.append(f"bool {taken} = {self.condition(context)};")
        mask = self.split(context, f"__ballot_sync({context.mask}, {taken})")
        self.block(f"if ({taken})", context.nested(mask))
        if self.chance(50):
            self.block("else", context.nested(mask and f"({context.mask} ^ {mask})"))

    def switch(self, context: Context) -> None:
        key = self.fresh("key")
        self.lines.append(f"u32 {key} = u32({self.expression(context)} ^ thread) % 6;")
        mask = self.split(context, f"__match_any_sync({context.mask}, {key})")
        self.lines.append(f"switch ({key}) {{")
        labels = [f"case {i}:" for i in range(6)] + ["default:"]
        for label in self.random.sample(labels, self.random.randint(2, 4)):
            self.block(label, context.nested(mask))
            if mask or self.chance(70):
                self.lines.append("break;")
        self.lines.append("}")

    def loop(self, context: Context) -> None:
        i, count = self.fresh("i"), self.fresh("count")
        self.lines.append(f"u32 {count} = u32({self.expression(context, 1)} ^ thread) % 4;")
        mask = self.split(context, f"__ballot_sync({context.mask}, {count})")
        inner = replace(context.nested(mask), counters=(*context.counters, i))
        step = f"++{i}"
        if mask:
            step += f", {mask} = __ballot_sync({mask}, {i} < {count})"
        else:
            inner = replace(inner, exits=(*inner.exits, "break;", "continue;"))
        self.block(f"for (u32 {i} = 0; {i} < {count}; {step})", inner)

    def jump(self, context: Context) -> None:
        """A region that may be left from any depth."""
        label = self.fresh("end")
        inner = context.nested(None)
        self.block("", replace(inner, exits=(*inner.exits, f"goto {label};")))
        self.lines.append(f"{label}:;")

    def leave(self, context: Context) -> None:
        if context.exits:
            statement = self.random.choice(context.exits)
            self.lines.append(f"if ({self.condition(context)}) {statement}")

    def statements(self, context: Context, count: int) -> None:
        kinds: dict[Callable[[Context], None], int] = {
            self.assignment: 8,
            self.variable: 2,
            self.copy: 2,
            self.call: 2,
            self.collective: 5,
            self.leave: 3,
        }
        for _ in range(count):
            self.budget -= 1
            compound = {self.branch: 4, self.loop: 3, self.switch: 2, self.jump: 1}
            allowed = kinds | compound if self.budget > 0 and context.depth < 3 else kinds
            self.random.choices([*allowed], [*allowed.values()])[0](context)

    def block(self, head: str, context: Context) -> None:
        self.lines.append(f"{head} {{")
        self.statements(context, self.random.randint(1, 3))
        self.lines.append(f"mix(sum, {self.expression(context, 1)}); }}")

    # Functions

    def define_function(self) -> None:
        function = Function(
            self.fresh("f"),
            self.value_type(),
            tuple(self.value_type() for _ in range(self.random.randint(1, 2))),
            tuple(self.value_type() for _ in range(self.random.randint(0, 2))),
            self.chance(40),
        )
        context = Context("mask" if function.uses_warp else None)
        names = ["thread", "mask", "sum"]
        parameters = ["u32 thread", "u32 mask", "u64 &sum"]
        for star, kinds in (("", function.by_value), ("*", function.by_pointer)):
            for kind in kinds:
                names.append(self.fresh("p"))
                parameters.append(f"{kind.name} {star}{names[-1]}")
                context.places.append(Place(f"({star}{names[-1]})", kind))
        if not function.uses_warp:
            exit_early = f"return {self.value(function.result, context)};"
            context = replace(context, exits=(exit_early,))

        inlining = "__attribute__((noinline)) " if self.chance(40) else ""
        head = f"{inlining}DEVICE {function.result.name} {function.name}"
        self.lines.append(f"{head}({', '.join(parameters)}) {{")
        self.budget = 6
        self.statements(context, 4)
        self.lines.append(f"return {self.value(function.result, context)}; }}")
        call = f"{function.name}({', '.join(names)})"
        self.lines.append(f"{head}Twice({', '.join(parameters)}) {{ {call}; return {call}; }}")
        self.functions.append(function)

    def program(self) -> str:
        self.lines.append(f"namespace program{self.seed} {{")
        for _ in range(self.random.randint(1, 3)):
            self.define_record()
        for _ in range(self.random.randint(1, 3)):
            self.define_function()

        self.lines.append("DEVICE u64 checksum(u32 thread) { u64 sum = 0;")
        context = Context("~0u")
        for _ in range(3):
            self.define(self.integer(), f"noise(thread + {self.constant()})", context)
        for _ in range(3):
            self.variable(context)
        self.budget = 20
        self.statements(context, 8)
        self.call(context)
        for place in context.places:
            self.observe(place)
        self.lines.append("return sum; } }")
        return "\n".join(self.lines)


def program(seed: int) -> str:
    return Generator(seed).program()
