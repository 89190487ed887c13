"""Grades the Kaggle agent in the file that the first argument names."""

import json
import subprocess
import sys

command = ["connect4", "grade", f"kaggle:{sys.argv[1]}", "--count", "100", "--json"]
report = json.loads(subprocess.check_output(command))
print(f"{report['best']} best moves of {report['positions']}, {report['forfeits']} forfeits")
for move in report["worst"]:
    print(f"{move['position']}: played {move['column']}, not {move['best_column']}")
