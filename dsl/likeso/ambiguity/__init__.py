"""What the examples leave open.

| package | says |
|---|---|
| `differences` | How a row is unlike every example, in what matters to a program. |
| `objections` | That a row differs in a way that touches its value. |
| `confidence` | How likely the program is to be right, what to ask, and what to review. |
| `properties` | Which of the five properties the examples have, exactly. |
| `rivals` | Which other program explains a doubt, and on which row. |
| `invented` | The same on made-up rows, where there are no real ones. |
"""
