"""Find the sums in a text, and work them out from the digits that it shows."""

import re
from fractions import Fraction

NUMBER = r"\d+(?:\.\d+)?"
SUM = re.compile(rf"([−-]?{NUMBER}(?: ?[-−+×/] ?{NUMBER})+) = ([−-]?{NUMBER})")


def sums_in(text):
    return SUM.findall(text)


def value_of(expression):
    plain = expression.replace("−", "-").replace("×", "*")
    return eval(re.sub(NUMBER, r'Fraction("\g<0>")', plain), {"Fraction": Fraction})


def rounds_to(value, shown):
    half_a_digit = Fraction(1, 2 * 10 ** len(shown.partition(".")[2]))
    return abs(value - value_of(shown)) <= half_a_digit


def wrong_sums(text):
    return [
        f"{expression} = {result}"
        for expression, result in sums_in(text)
        if not rounds_to(value_of(expression), result)
    ]
