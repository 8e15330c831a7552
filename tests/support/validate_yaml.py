"""Checks YAML texts against a JSON Schema.

The input is a JSON object with `schema` and `texts`. The output is a JSON list with the complaint about each text,
which is empty for a valid one.
"""

import json
import sys

import jsonschema
import yaml


def main() -> None:
    request = json.load(sys.stdin)
    jsonschema.Draft7Validator.check_schema(request["schema"])
    validator = jsonschema.Draft7Validator(request["schema"])
    errors = (next(validator.iter_errors(yaml.safe_load(text)), None) for text in request["texts"])
    json.dump([error.message if error else "" for error in errors], sys.stdout)


if __name__ == "__main__":
    main()
