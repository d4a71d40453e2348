EXTRA_DIST += bindings/coverage.py bindings/run.sh bindings/shared.sh
include bindings/csharp/module.mk
