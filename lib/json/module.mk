core_sources += \
	lib/json/cjson.c \
	lib/json/document.c \
	lib/json/document.h \
	lib/json/encoding.c \
	lib/json/scan_string.c \
	lib/json/scan_structure.c \
	lib/json/scan_word.c \
	lib/json/scanner.c \
	lib/json/scanner.h \
	lib/json/value.c
