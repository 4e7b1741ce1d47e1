"""From files to one merged tree of values, each with its place, and from that to the model.

`resolving.py` leads a ruleset through these stages:

1. `reading.py` reads YAML, and `python_data.py` a mapping, into the tree of `values.py`.
2. `schema_check.py` holds the tree against the JSON Schema, and gives its scalars their types.
3. `merging.py` lays it over the ruleset that it extends, and `removal.py` takes out what its nulls leave dangling.
4. `to_model.py` builds the model, and `origins.py` finds the line of each fault that the checks then report.
"""
