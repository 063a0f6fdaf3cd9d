"""Feeds the typed-answer forms mangled text: python tests/fuzz/fuzz_formula.py --seconds 120

Whatever is typed must be read or refused with a FormError, quickly and without a warning. What
is read must print, and its plain text must mean the same when it is read again.
"""

import argparse
import random
import sys
import time
import warnings

import numpy as np

from emkit.forms import Choice, Choices, FormError, Formula, Number

SHAPES = {"X": ("N", "D"), "y": ("N",), "w": ("D",)}
FORMS = [
    (Formula("r sigma lam", positive="sigma lam", constant_in="r"), "r^2/(2 sigma^2)"),
    (Formula("r w y_hat lam", up_to_factor=True), "max(0, 1 - r w) + lam"),
    (Formula("X y w lam", positive="lam", shapes=SHAPES), "2/N X^T (X w - y) + 2 lam w"),
    (Number(unit="nm"), 0.75),
    (Number(integer=True), 12),
    (Choice("a b 12 ridge"), "b"),
    (Choices("a b c d"), "a, c"),
]
STARTS = [
    *("r²/2σ² + ½ ln(2πσ²)", r"$\frac{r^2}{2\sigma^2} + \log\sigma$", "L = |r|/lam + log 2r"),
    *("max(0,1-r w) + λ", "inv(X'X + N lam I) X.T @ y", "‖Xw − y‖₂²/N + λ‖w‖₁", "w w^T + I"),
    *("mean((y - X.dot(w))**2)", "1.234,5 nm", "75 %", "(a) and c", "12", "r", "w"),
]
PIECES = [
    *"rwXyNDIeTab0129.,+-*/^()[]{}|!'_=@$\\ \t\n\0√²⁻σλŷ‖·½٣１\ud800%",
    *("log", "exp(", "sqrt", "max(", "sum(", "inv(", "norm(", "trace(", "eye(", "sign", "diff("),
    *(r"\frac", r"\hat", r"\left", r"\text{", "^-1", ".T", "1e308", "1e-320", "9^9", "np."),
]
SLOW_SECONDS = 0.5


def mangled(rng):
    text = rng.choice(STARTS)
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        start = rng.randint(0, len(text))
        end = min(len(text), start + rng.choice([0, 0, 1, 4]))
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), rng.choice(STARTS), ""])
        text = text[:start] + piece * rng.choice([1] * 30 + [2, 45, 600]) + text[end:]
    return text


def try_text(form, key, text):
    """Whether the text was readable. Raises if anything is amiss."""
    try:
        value = form.read(text)
    except FormError:
        return False
    assert 0 <= form.credit(value, key) <= 1
    assert form.show(value)
    form.observe(value, key)
    if isinstance(form, Formula):
        form.is_trivial(value)
        again = form.read_key(form.plain(value))
        for before, after in zip(value.samples, again.samples, strict=True):
            np.testing.assert_allclose(after, before, rtol=1e-9, atol=1e-12)
        try:
            form.read_key(f"diff({form.plain(value)}, lam)")
        except FormError:
            return True
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("error")
    rng, deadline = random.Random(options.seed), time.monotonic() + options.seconds
    tried = read = 0
    faults = {}
    while time.monotonic() < deadline:
        text = mangled(rng)
        for form, key in FORMS:
            started = time.process_time()
            try:
                read += try_text(form, form.read_key(key), text)
                assert time.process_time() - started < SLOW_SECONDS, "too slow"
            except Exception as error:
                fault = f"{type(form).__name__}: {type(error).__name__}: {str(error)[:60]!r}"
                faults[fault] = min(faults.get(fault, text), text, key=len)
            tried += 1
    for fault, text in faults.items():
        print(f"{fault}\n  {text[:200]!a}")
    print(f"{tried} tries, {read} readable, {len(faults)} kinds of fault.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
