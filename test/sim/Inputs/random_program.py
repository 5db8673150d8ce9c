"""Usage: random_program.py SEED

Prints a HIP program that evaluates random expressions on the host and the GPU.
Every expression has one defined value, apart from a NaN's bits.
"""

import random
import sys

INTEGERS = {f"{sign}int{bits}_t": bits for sign in ("", "u") for bits in (8, 16, 32, 64)}
FLOATS = {"half": 16, "float": 32, "double": 64}
BITS = INTEGERS | FLOATS

ANY_FORMS = [
    "{a} + {b}",
    "{a} - {b}",
    "{a} * {b}",
    "-{a}",
    "{a} < {b} ? {c} : {d}",
    "{a} != {b} ? {c} : {d}",
]
INTEGER_FORMS = [
    *ANY_FORMS,
    "{a} & {b}",
    "{a} | {b}",
    "{a} ^ {b}",
    "~{a}",
    "{a} << {shift}",
    "{a} >> {shift}",
    "{a} << ({b} & {last_bit})",
    "{a} >> ({b} & {last_bit})",
    "CALL(min, {a}, {b})",
    "CALL(max, {a}, {b})",
    "CALL(add_sat, {a}, {b})",
    "CALL(sub_sat, {a}, {b})",
]
FLOAT_FORMS = [
    *ANY_FORMS,
    "{a} / {b}",
    "CALL(abs, {a})",
    "CALL(floor, {a})",
    "CALL(minimum, {a}, {b})",
    "CALL(maximum, {a}, {b})",
]


def constant(element: str) -> str:
    if element in FLOATS:
        return random.choice(["0.5", "1", "-1", "2", "-4", "0", "3.25", "-1000"])
    return str(random.choice([1, -1, 64, 255, 0x3C00, random.getrandbits(31)]))


def leaf(element: str, width: int) -> str:
    if random.random() < 0.3:
        values = ", ".join(f"{element}({constant(element)})" for _ in range(width))
        return f"Vec<{element}, {width}>{{{values}}}"
    count = 64 // BITS[element]
    picks = ", ".join(str(random.randrange(2 * count)) for _ in range(width))
    first, second = (f"as<Vec<{element}, {count}>>({random.choice('ABC')})" for _ in range(2))
    return f"__builtin_shufflevector({first}, {second}, {picks})"


def expression(element: str, width: int, depth: int) -> str:
    if depth == 0 or random.random() < 0.1:
        return leaf(element, width)
    if random.random() < 0.25:
        source = expression(random.choice(list(BITS)), width, depth - 1)
        return f"convert<{element}>({source})"
    form = random.choice(FLOAT_FORMS if element in FLOATS else INTEGER_FORMS)
    operands = {
        name: f"({expression(element, width, depth - 1)})"
        for name in "abcd"
        if f"{{{name}}}" in form
    }
    bits = BITS[element]
    return form.format(shift=random.randrange(bits), last_bit=bits - 1, **operands)


def main() -> None:
    random.seed(int(sys.argv[1]))
    print("""#include "compare.h"
#define CALL(NAME, ...) __builtin_elementwise_##NAME(__VA_ARGS__)
template <typename To, typename From, int N>
BOTH Vec<To, N> convert(Vec<From, N> Values) {
  Vec<To, N> Converted;
  for (int I = 0; I != N; ++I)
    Converted[I] = Values[I];
  return Converted;
}
struct Random {
  BOTH static void run(Results &Out, uint64_t A, uint64_t B, uint64_t C) {""")
    for _ in range(100):
        element = random.choice([*BITS, "half", "float"])
        print(f"    Out({expression(element, random.choice([1, 2]), 3)});")
    print("  }\n};\nint main() { compare<Random, uint64_t>(); }")


main()
