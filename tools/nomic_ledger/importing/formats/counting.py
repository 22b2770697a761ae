"""Write the number of a list's item as a word processor or a browser shows it."""

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def count_as(style: str, number: int) -> str:
    """The number in one of Word's styles, such as `upperRoman`. Any other style gives digits."""
    if not 0 < number < 4000 or not style.endswith(("Letter", "Roman")):
        return f"{number:02}" if style == "decimalZero" else str(number)
    if style.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        text = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    return text.upper() if style.startswith("upper") else text
