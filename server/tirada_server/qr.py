"""QR codes, so that a phone can open a link from across the table."""

import segno


def qr_rows(link: str) -> list[str]:
    """A row of "0" and "1" for each row of modules, with no border."""
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]


def print_qr(link: str) -> None:
    segno.make_qr(link).terminal(compact=True, border=2)
