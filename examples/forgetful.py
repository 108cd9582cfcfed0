"""A solution to the keys problem with a usual mistake: it never goes back to a door."""

import sys

words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    height, width = int(next(words)), int(next(words))
    rows = ["." * (width + 2), *(f".{next(words)}." for _ in range(height)), "." * (width + 2)]
    held, queue, seen, documents = set(next(words)), [(0, 0)], {(0, 0)}, 0
    for row, column in queue:
        for r, c in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            if 0 <= r < height + 2 and 0 <= c < width + 2 and (r, c) not in seen:
                seen.add((r, c))
                cell = rows[r][c]
                if cell != "*" and (not cell.isupper() or cell.lower() in held):
                    held.add(cell)
                    documents += cell == "$"
                    queue.append((r, c))
    print(documents)
