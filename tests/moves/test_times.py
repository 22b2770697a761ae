import pytest

from nomic_ledger.moves import parse_time

SPELLINGS = {
    "2025-01-08T00:00:00Z": "2025-01-08|2025/1/8|2025.01.08|20250108|8 Jan 2025|08-JAN-2025|2025年1月8日"
    "|January 8th, 2025|Wed 08/01/2025|2025-01-08 12:00 AM|2025\u201301\u201308|8. January 2025|2025-01-08Z",
    "2025-01-08T15:30:00Z": "2025-01-08T15:30:00Z|2025-01-08t15:30z| 2025-01-08 15:30:00.999 UTC"
    "|2025-01-08T16:30:00+01:00|2025-01-08 10:30 -0500|2025-01-08T10:30-05|2025-01-08 21:00 UTC+5:30"
    "|20250108T153000Z|20250108T1630+0100|Jan 8, 2025 at 3:30\u202fp.m.|Wed, 08 Jan 2025 15:30:00 GMT"
    "|Wed Jan 8 16:30:00 2025 +0100|2025-01-09T01:30:00+10:00|15:30 8 Jan 2025",
    "2025-01-13T15:00:00Z": "13/01/2025 3pm|1/13/2025 15:00|13.01.2025 15:00|2025-01-13T15",
    "2025-02-02T00:00:00Z": "02/02/2025",
    "1970-01-01T00:00:00Z": "1970-01-01",
    "9999-12-31T23:59:59Z": "9999-12-31 23:59:59",
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, time) for time, texts in SPELLINGS.items() for text in texts.split("|")]
)
def test_spellings(text, expected):
    assert parse_time(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02/2025", "day or the month first"),
        ("08.01.2025", "day or the month first"),
        *((text, "four-digit year") for text in ("", "tomorrow", "8 Jan", "1/13/25", "2025-01", "12:30")),
        ("1736294400", "four-digit year"),
        ("2025-01-08 12:00 EST", "by its offset"),
        ("2025-01-08-05:00", "offset"),
        ("2025-01-08 12:00 +25:00", "14 hours"),
        ("2025-02-30T00:00:00Z", "calendar"),
        ("2025-01-08T24:00:00Z", "clock"),
        ("2025-01-08 13:00 pm", "clock"),
        ("13/13/2025", "calendar"),
        ("Tuesday 8 January 2025", "day of the week"),
        ("1969-12-31T23:59:59Z", "1970"),
        ("1970-01-01T00:00+01:00", "1970"),
        ("9999-12-31T23:00-05:00", "calendar"),
        ("9" * 5000, "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_time(text)
