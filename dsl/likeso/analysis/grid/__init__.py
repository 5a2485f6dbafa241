"""The editors' grid: a table's inputs and outputs, of which the `.likeso` file is the only state.

In the server's process, `tables` lists what a file can show, `from_reports` turns the reports into
a `Plan`, `overview` words it, and `edits` changes the file. A worker that holds the table takes the
plan: `views` gives its rows and counts, and `pieces` traces a cell. `replies` is what clients get.
"""
