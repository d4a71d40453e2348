core_sources += \
	lib/schema/keys.c \
	lib/schema/keys.h \
	lib/schema/limits.h \
	lib/schema/nodes.h \
	lib/schema/wording.c \
	lib/schema/wording.h

dist_pkgdata_DATA += curves/model.schema.json curves/scenario.schema.json
