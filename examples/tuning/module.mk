# docs/tuning.md walks through these, and tests/docs follows it.
EXTRA_DIST += \
	examples/tuning/after.json \
	examples/tuning/before.json \
	examples/tuning/coward.json \
	examples/tuning/marks.jsonl \
	examples/tuning/night.json
