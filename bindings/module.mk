EXTRA_DIST += bindings/coverage.py bindings/package.sh bindings/run.sh bindings/shared.sh
include bindings/csharp/module.mk
include bindings/lua/module.mk
include bindings/typescript/module.mk
