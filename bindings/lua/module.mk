EXTRA_DIST += \
	bindings/lua/bench \
	bindings/lua/build.sh \
	bindings/lua/deem.rockspec.in \
	bindings/lua/examples \
	bindings/lua/left-out.txt \
	bindings/lua/lua \
	bindings/lua/luacheckrc \
	bindings/lua/luarc.json \
	bindings/lua/spec \
	bindings/lua/src
