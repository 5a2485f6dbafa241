"""Where there are no real rows: invented ones, and the notes that they bear out."""
