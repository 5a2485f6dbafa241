"""The most that a .likeso file may hold. Each is far above what people write."""

LARGEST_FILE = 2_000_000
"""Bytes on disk, or characters in an editor: some 40,000 examples."""
MOST_BLOCKS = 4_000
"""Transforms in one file."""
DEEPEST_NESTING = 100
"""Keeps every walk over a tree well inside Python's stack."""
DEEPEST_LOOP = 3
"""Each loop inside a loop multiplies the time that one row takes."""
LARGEST_BODY = 20_000
"""Tokens in one transform: a look-up table of nearly 5,000 entries."""
LARGEST_INDEX = 1_000_000_000
"""An index, position or width, either side of zero."""
LONGEST_REGEX = 5_000
"""Characters as written."""
LARGEST_REGEX = 100_000
"""Characters once counted repeats are written out, as the `regex` package does to compile them."""
