core_sources += \
	lib/curve/compile.c \
	lib/curve/curve.h \
	lib/curve/form.h \
	lib/curve/pieces.c \
	lib/curve/pieces.h \
	lib/curve/precise.c \
	lib/curve/precise.h \
	lib/curve/stock.c

dist_pkgdata_DATA += curves/stock.json
