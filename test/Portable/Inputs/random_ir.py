"""Prints a function that applies LLVM's instructions to types of all shapes.

Usage: random_ir.py SEED. `@run(ptr in, ptr out)` reads 4 KB of random bytes and
writes each result to its own 64 bytes. No input makes a result undefined.
"""

import random
import sys

rng = random.Random(int(sys.argv[1]))
WIDTHS = [1, 2, 7, 8, 16, 24, 32, 33, 48, 63, 64, 65, 96, 128, 129, 256]
FLOATS = ["half", "bfloat", "float", "double"]
lines = []


def emit(text):
    lines.append(f"  %v{len(lines)} = {text}")
    return f"%v{len(lines) - 1}"


def load(ty):
    address = emit(f"getelementptr i8, ptr %in, i64 {rng.randrange(4000)}")
    return emit(f"load {ty}, ptr {address}, align 1")


def integer(bits):
    """A random value, with some of its leading bits equal so that edges occur."""
    value = emit(f"trunc i512 {load('i512')} to i{bits}")
    return emit(f"ashr i{bits} {value}, {rng.choice([0, 0, rng.randrange(bits), bits - 1])}")


def real(ty):
    value = emit(f"sitofp i32 {integer(32)} to double")
    value = emit(f"fmul double {value}, 0x{rng.randrange(0x3E0, 0x448):03X}5555555555555")
    return value if ty == "double" else emit(f"fptrunc double {value} to {ty}")


def call(result, name, *arguments):
    return result, emit(f"call {result} @llvm.{name}({', '.join(arguments)})")


def integer_case(bits):
    t, x, y = f"i{bits}", integer(bits), integer(bits)
    both = (f"{t} {x}", f"{t} {y}")
    kind = rng.randrange(12 if bits > 2 else 3)
    if kind == 0:
        return t, emit(f"{rng.choice(['add', 'sub', 'mul', 'and', 'or', 'xor'])} {t} {x}, {y}")
    if kind == 1:
        return "i1", emit(
            f"icmp {rng.choice(['eq', 'ne', 'ult', 'sle', 'sgt', 'uge'])} {t} {x}, {y}"
        )
    if kind == 2:
        to = rng.choice([w for w in WIDTHS if w != bits])
        cast = "trunc" if to < bits else rng.choice(["zext", "sext"])
        return f"i{to}", emit(f"{cast} {t} {x} to i{to}")
    if kind == 3:
        amount = rng.choice([rng.randrange(bits), emit(f"urem {t} {y}, {bits}")])
        name = rng.choice(["shl", "lshr", "ashr", "ushl.sat", "sshl.sat"])
        if "." in name:
            return call(t, name, both[0], f"{t} {amount}")
        return t, emit(f"{name} {t} {x}, {amount}")
    if kind == 4:
        divisor = emit(f"or {t} {emit(f'and {t} {y}, -2')}, 2")
        return t, emit(f"{rng.choice(['udiv', 'sdiv', 'urem', 'srem'])} {t} {x}, {divisor}")
    if kind == 5:
        name = rng.choice("su") + rng.choice(["min", "max", "add.sat", "sub.sat"])
        return call(t, name, *both)
    if kind == 6:
        name = rng.choice("su") + rng.choice(["add", "sub", "mul"])
        pair, value = call(f"{{{t}, i1}}", f"{name}.with.overflow", *both)
        index = rng.randrange(2)
        return [t, "i1"][index], emit(f"extractvalue {pair} {value}, {index}")
    if kind == 7:
        return call(t, rng.choice(["ctlz", "cttz", "abs"]), both[0], "i1 false")
    if kind == 8:
        return call(t, rng.choice(["ctpop", "bitreverse"] + ["bswap"] * (bits % 16 == 0)), both[0])
    if kind == 9 and bits != 129:  # LLVM's x86 back end fails on that.
        return call(t, rng.choice(["fshl", "fshr"]), *both, f"{t} {integer(bits)}")
    if kind == 10:
        return call("i8", rng.choice(["scmp", "ucmp"]), *both)
    if bits > 128:
        return t, emit(f"freeze {t} {x}")
    ty = rng.choice(["float", "double"])
    if rng.randrange(2):
        return ty, emit(f"{rng.choice(['sitofp', 'uitofp'])} {t} {x} to {ty}")
    return call(t, rng.choice(["fptosi.sat", "fptoui.sat"]), f"{ty} {real(ty)}")


def float_case():
    ty = rng.choice(FLOATS)
    x, y = real(ty), real(ty)
    value = emit(f"{rng.choice(['fadd', 'fsub', 'fmul', 'fdiv'])} {ty} {x}, {y}")
    # The bits of a NaN are not specified.
    return ty, emit(f"select i1 {emit(f'fcmp ord {ty} {value}, {x}')}, {ty} {value}, {ty} {y}")


def vector_case():
    count, bits = rng.choice([(8, 1), (4, 8), (3, 16), (4, 32), (2, 64), (2, 128)])
    t = f"<{count} x i{bits}>"
    x = emit(f"bitcast i{count * bits} {integer(count * bits)} to {t}")
    y = load(t)
    kind = rng.randrange(5)
    if kind == 0:
        return call(f"i{bits}", "vector.reduce." + rng.choice(["add", "xor", "umax"]), f"{t} {x}")
    if kind == 1:
        mask = ", ".join(f"i32 {rng.randrange(2 * count)}" for _ in range(count))
        value = emit(f"shufflevector {t} {x}, {t} {y}, <{count} x i32> <{mask}>")
    elif kind == 2:
        at = [emit(f"urem i32 {integer(32)}, {count}") for _ in range(2)]
        element = emit(f"extractelement {t} {y}, i32 {at[0]}")
        value = emit(f"insertelement {t} {x}, i{bits} {element}, i32 {at[1]}")
    else:
        less = emit(f"icmp slt {t} {x}, {y}")
        value = emit(f"select <{count} x i1> {less}, {t} {emit(f'sub {t} {x}, {y}')}, {t} {y}")
    if kind == 4:
        return t, value
    return f"i{count * bits}", emit(f"bitcast {t} {value} to i{count * bits}")


for case in range(60):
    lines = []
    ty, result = rng.choice(
        [float_case, vector_case] + [lambda: integer_case(rng.choice(WIDTHS))] * 6
    )()
    # Returned in a structure, to split calls as well.
    pair = f"{{i1, {ty}}}"
    result = emit(f"insertvalue {pair} zeroinitializer, {ty} {result}, 1")
    stored = "i512" if ty.startswith("i") else ty
    cast = "zext" if ty.startswith("i") else "bitcast"
    print(f"define {pair} @compute{case}(ptr %in) noinline {{", *lines, sep="\n")
    print(f"""  ret {pair} {result}
}}
define void @case{case}(ptr %in, ptr %out) {{
  %pair = call {pair} @compute{case}(ptr %in)
  %result = extractvalue {pair} %pair, 1
  %stored = {cast} {ty} %result to {stored}
  %address = getelementptr i8, ptr %out, i64 {64 * case}
  store {stored} %stored, ptr %address, align 1
  ret void
}}""")
print("define ptx_kernel void @run(ptr %in, ptr %out) {")
for case in range(60):
    print(f"  call void @case{case}(ptr %in, ptr %out)")
print("  ret void\n}")
