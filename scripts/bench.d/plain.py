"""The spreadsheet's job in plain Python: plain.py FILE SEPARATOR FRAME-COLUMN."""
import sys


def main(path: str, separator: str, column: int) -> None:
    before: tuple[float, float] | None = None
    with open(path) as lines:
        for line in lines:
            cells = line.split(separator)
            if len(cells) > column + 2 and cells[column][:1].isdigit():
                x, y = float(cells[column + 1]) * 1024 / 720, float(cells[column + 2]) * 1024 / 720
                if before:
                    sys.stdout.write(f"{x - before[0]:.5f},\t{before[1] - y:.5f},\n")
                before = x, y


main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
