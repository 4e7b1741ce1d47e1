"""One sheet without dice. An entry is allowed if the machine allows it with some dice on the table."""
