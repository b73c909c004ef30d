"""What turns a decision into a function: events in, rounds of writes, an answer out."""
